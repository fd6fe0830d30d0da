import { Fragment, useId } from "react";
import type { Card, CardAnswer, CardOffer } from "../../api/types";
import { Button } from "../../components/Button";
import { CardText } from "../../components/Text";

export const offers: Record<CardOffer, { name: string; taken: string }> = {
  always: { name: "Always allow", taken: "Always allowed" },
  more: { name: "Allow more like this in this run", taken: "More allowed in this run" },
  "only-reads": { name: "This only reads: don't ask again", taken: "Marked as only reading" },
};

interface Props {
  card: Card;
  isDisabled: boolean;
  given?: CardAnswer;
  onTake: (offer: CardOffer) => void;
}

/** The ways to approve that reach beyond this once, each with what it would allow. */
export function Offers({ card, isDisabled, given, onTake }: Props) {
  const id = useId();
  if (!card.offers?.length) return null;
  return (
    <div className="-mx-5 mt-1 -mb-5 grid grid-cols-[auto_minmax(0,1fr)] items-center gap-x-3 gap-y-2 rounded-b-2xl border-t bg-canvas px-5 py-3">
      {card.offers.map((offer) => (
        <Fragment key={offer}>
          <Button
            size="small"
            aria-describedby={id + offer}
            isDisabled={isDisabled || (given && given.offer !== offer)}
            isPending={given?.offer === offer}
            onPress={() => onTake(offer)}
          >
            {offers[offer].name}
          </Button>
          <p id={id + offer} className="text-muted text-xs">
            <CardText>{card.terms?.[offer]}</CardText>
          </p>
        </Fragment>
      ))}
    </div>
  );
}
