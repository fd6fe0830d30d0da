import { RotateCcw } from "lucide-react";
import { useState } from "react";
import type { CardAnswer, Value } from "../api/types";
import { CardView } from "../chat/card/CardView";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { demoCard, demoValues } from "./demoCard";
import { Step } from "./Step";

/** What the answer would have done, had the card been real. */
function lesson({ answer, offer }: CardAnswer): string {
  if (answer === "deny") return "You denied it. Nothing would be sent, and the errand would end.";
  if (answer === "skip")
    return "You skipped it. Nothing would be sent, and the errand would go on without it.";
  if (answer === "correct")
    return "You corrected it. Errand would type that in, and ask again with this new card.";
  return offer
    ? "You allowed it for good. Errand would no longer ask about this one button, until you remove the rule in Settings."
    : "You approved it. Errand would now send exactly those values, once.";
}

export function CardStep() {
  const [turn, setTurn] = useState(0);
  const [card, setCard] = useState(() => demoCard(demoValues, 0));
  const [given, setGiven] = useState<CardAnswer>();

  function deal(fields: Value[]) {
    setCard(demoCard(fields, turn + 1));
    setTurn(turn + 1);
  }

  function answer(next: CardAnswer) {
    setGiven(next);
    if (next.answer !== "correct") return;
    deal(
      card.fields.map((field, place) => {
        const correction = next.corrections?.find(({ field }) => field === place);
        return correction ? { label: field.label, value: correction.value, origin: "answer" } : field;
      }),
    );
  }

  const settled = given && given.answer !== "correct";
  return (
    <Step
      title="You have the last word"
      about="Before anything is sent, a card shows what goes where. Try this one: it is for practice, and sends nothing."
    >
      {given && <Notice tone="good">{lesson(given)}</Notice>}
      {settled ? (
        <div>
          <Button
            autoFocus
            icon={RotateCcw}
            onPress={() => {
              setGiven(undefined);
              deal(demoValues);
            }}
          >
            Try another answer
          </Button>
        </div>
      ) : (
        <CardView key={card.id} card={card} onAnswer={answer} />
      )}
    </Step>
  );
}
