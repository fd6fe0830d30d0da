import { type MouseEvent, type ReactNode, useEffect, useState } from "react";
import type { CardAnswer } from "../../api/types";
import { Button } from "../../components/Button";

/** Longer than the gap within a double click, and shorter than reading a card. */
export const armingMs = 700;

const words = {
  approval: { no: "Deny", yes: "Approve" },
  "go-on": { no: "Stop here", yes: "Go on" },
};

export interface Answering {
  /** The answer that is on its way, if any. */
  given?: CardAnswer["answer"];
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
export function Decision({ kind, given, onAnswer, aside }: Answering & { kind: keyof typeof words }) {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), armingMs);
    return () => {
      clearTimeout(timer);
      setArmed(false);
    };
  }, []);

  return (
    <div className="flex items-center gap-2" onClickCapture={dropSecondClick}>
      {aside}
      <Button
        size="large"
        isDisabled={given === "approve"}
        isPending={given === "deny"}
        onPress={() => onAnswer({ answer: "deny" })}
      >
        {words[kind].no}
      </Button>
      <Button
        size="large"
        tone="primary"
        isDisabled={!armed || given === "deny"}
        isPending={given === "approve"}
        onPress={() => onAnswer({ answer: "approve" })}
      >
        {words[kind].yes}
      </Button>
    </div>
  );
}
