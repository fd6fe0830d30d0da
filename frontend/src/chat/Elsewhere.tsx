import { ArrowRight } from "lucide-react";
import { Button } from "react-aria-components";
import type { Card } from "../api/types";
import { Figure } from "../components/Figure";
import { count } from "../components/format";
import { reveal } from "../components/Text";

/** Leads to the cards that wait in other conversations. It answers none, since it shows no values. */
export function Elsewhere({ cards, onOpen }: { cards: Card[]; onOpen: (run: string) => void }) {
  const [first] = cards;
  if (!first) return null;
  const what = cards.length > 1 ? `${count(cards.length, "card")} wait` : "A card waits";
  return (
    <Button
      onPress={() => onOpen(first.runId)}
      className="flex w-full shrink-0 select-none items-center gap-3 border-b bg-caution-soft px-4 py-2 text-left text-sm -outline-offset-2 motion-safe:animate-arrive"
    >
      <span aria-hidden>
        <Figure mood="waiting" size={28} />
      </span>
      <span className="min-w-0 flex-1">
        <span className="block font-semibold">{what} for you elsewhere</span>{" "}
        <span className="block truncate text-muted text-xs">
          <bdi>{reveal(first.title)}</bdi>
        </span>
      </span>{" "}
      <span className="flex h-7 items-center gap-1 rounded-lg bg-signal px-2.5 font-semibold text-on-signal text-xs">
        Show <ArrowRight size={13} />
      </span>
    </Button>
  );
}
