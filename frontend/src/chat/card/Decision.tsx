import { type MouseEvent, type ReactNode, useEffect, useState } from "react";
import type { Card, CardAnswer, CardOffer } from "../../api/types";
import { Button } from "../../components/Button";
import { Offers } from "./Offers";

/** Longer than the gap within a double click, and shorter than reading a card. */
export const armingMs = 700;

export interface Answering {
  /** The answer that is on its way, if any. */
  given?: CardAnswer;
  onAnswer: (answer: CardAnswer) => void;
  /** Stands at the start of the row of buttons. */
  aside: ReactNode;
}

/** The first click of two may have moved an older card under the pointer. */
function dropSecondClick(event: MouseEvent) {
  if (event.detail > 1) event.stopPropagation();
}

/**
 * A card's yes and no. The yes never takes the focus and is dead at first, so
 * a key or a click that was meant for something else cannot land on it.
 */
export function Decision({
  card,
  without,
  given,
  onAnswer,
  aside,
}: Answering & { card: Card; without: number[] }) {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), armingMs);
    return () => {
      clearTimeout(timer);
      setArmed(false);
    };
  }, []);

  const ticked = card.actions.length - without.length;
  const canApprove = armed && (without.length === 0 || ticked > 0);
  const approve = (offer?: CardOffer) =>
    onAnswer({ answer: "approve", offer, without: without.length > 0 ? without : undefined });

  function button(answer: CardAnswer["answer"], name: string) {
    const yes = answer === "approve";
    const isPending = given?.answer === answer && !given.offer;
    return (
      <Button
        size="large"
        tone={yes ? "primary" : "plain"}
        isDisabled={(yes && !canApprove) || (given && !isPending)}
        isPending={isPending}
        onPress={() => (yes ? approve() : onAnswer({ answer }))}
      >
        {name}
      </Button>
    );
  }

  return (
    <div className="flex flex-col gap-3" onClickCapture={dropSecondClick}>
      <div className="flex items-center gap-2">
        <div className="flex-1">
          {card.kind === "approval" && !card.client && (
            <p className="text-muted text-xs">Deny ends the run. Skip lets it go on.</p>
          )}
          {aside}
        </div>
        {card.kind === "go-on" ? (
          <>
            {button("deny", "Stop here")}
            {button("approve", "Go on")}
          </>
        ) : (
          <>
            {button("deny", "Deny")}

            {button("skip", "Skip")}
            {button(
              "approve",
              without.length > 0 ? `Approve ${ticked} of ${card.actions.length}` : "Approve",
            )}
          </>
        )}
      </div>
      <Offers card={card} isDisabled={!canApprove} given={given} onTake={approve} />
    </div>
  );
}
