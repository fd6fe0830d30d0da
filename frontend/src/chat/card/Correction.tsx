import { createContext, useEffect, useRef } from "react";
import { type Card, type CardAnswer, maxGoal, type Value } from "../../api/types";
import { Button } from "../../components/Button";
import { MessageBox } from "../../components/MessageBox";
import type { Answering } from "./Decision";

/** The text in each box that is open, by its value's place among the card's fields. */
export type Edits = Record<number, string>;

interface Corrector {
  card: Card;
  edits: Edits;
  /** With no text, it closes the box. */
  edit: (place: number, text?: string) => void;
  apply: () => void;
}

/** Lets the rows of a waiting card be corrected. A settled card has none. */
export const Correcting = createContext<Corrector | undefined>(undefined);

/** A value's place among the fields, if it may be corrected. A card of several Actions lists copies of its fields. */
export function placeOf({ fields, correctable }: Card, value: Value): number | undefined {
  const own = fields.indexOf(value);
  const alike = (field: Value) => JSON.stringify(field) === JSON.stringify(value);
  const places = own >= 0 ? [own] : fields.flatMap((field, place) => (alike(field) ? [place] : []));
  const open = places.filter((place) => correctable?.includes(place));
  return open.length === 1 ? open[0] : undefined;
}

/** The dots that stand for a secret are nothing to start from. */
export const startText = ({ secret, value }: Value) => (secret ? "" : value);

/** The answer that the edits make, if any. A value left as it was is no correction, and so does not become the user's own. */
export function correctionOf(card: Card, edits: Edits): CardAnswer | undefined {
  const corrections = card.fields.flatMap((field, place) => {
    const value = edits[place];
    return value === undefined || value === startText(field) ? [] : [{ field: place, value }];
  });
  const fits = corrections.every(({ value }) => [...value.trim()].length <= maxGoal);
  return corrections.length > 0 && fits ? { answer: "correct", corrections } : undefined;
}

interface BoxProps {
  label: string;
  text: string;
  onChange: (text: string) => void;
  onApply: () => void;
  onCancel: () => void;
}

export function CorrectionBox({ label, text, onChange, onApply, onCancel }: BoxProps) {
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    box.current?.focus();
    box.current?.select();
  }, []);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the Escape of the box within
    <div
      className="-my-1 min-w-0 flex-1"
      onKeyDown={({ key, nativeEvent }) => key === "Escape" && !nativeEvent.isComposing && onCancel()}
    >
      <MessageBox
        ref={box}
        label={label}
        placeholder=""
        className="input font-medium"
        value={text}
        onChange={onChange}
        onSend={onApply}
      />
    </div>
  );
}

/** Stands in the place of the card's yes and no, so that the old value cannot be approved meanwhile. */
export function CorrectionButtons(props: Answering & { edits: Edits; onCancel: () => void }) {
  const { card, edits, given, onAnswer, onCancel } = props;
  const answer = correctionOf(card, edits);
  return (
    <div className="flex items-center gap-2">
      <p className="flex-1 text-muted text-xs">
        Nothing is sent yet. Errand types your change into the page, and shows a new card.
      </p>
      <Button size="large" isDisabled={!!given} onPress={onCancel}>
        Cancel
      </Button>
      <Button
        size="large"
        tone="primary"
        isDisabled={!answer}
        isPending={!!given}
        onPress={() => answer && onAnswer(answer)}
      >
        Update
      </Button>
    </div>
  );
}
