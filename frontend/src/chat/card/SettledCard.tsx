import { Ban, Clock, MessageCircleQuestionMark, ShieldCheck, Undo2 } from "lucide-react";
import type { Card } from "../../api/types";
import { Fold } from "../../components/Fold";
import { LongText, reveal, Text } from "../../components/Text";
import { CardContents } from "./CardContents";

const answers = {
  approve: { name: "Approved", Icon: ShieldCheck, ink: "text-accent" },
  deny: { name: "Denied", Icon: Ban, ink: "text-danger" },
  reply: { name: "Answered", Icon: MessageCircleQuestionMark, ink: "text-accent" },
  skip: { name: "Skipped", Icon: Undo2, ink: "text-muted" },
  expired: { name: "Expired", Icon: Clock, ink: "text-caution" },
  withdrawn: { name: "Withdrawn", Icon: Undo2, ink: "text-muted" },
};

/** A card that waits no more: one line, which unfolds to all that it showed. */
export function SettledCard({ card, answer }: { card: Card; answer: keyof typeof answers }) {
  const { name, Icon, ink } = answers[answer];
  return (
    <Fold
      className="py-1 text-muted hover:text-ink"
      summary={
        <>
          <Icon size={14} className={`mt-[3px] shrink-0 ${ink}`} />
          <span className="line-clamp-2">
            <span className={`mr-1 font-medium ${ink}`}>{name}</span> <Text>{reveal(card.title)}</Text>{" "}
            {card.text && (
              <span className="ml-1 text-ink">
                <Text>{card.text}</Text>
              </span>
            )}
          </span>
        </>
      }
    >
      <div className="panel mt-1 mb-3 ml-5.5 flex flex-col gap-3 p-4">
        <p className="font-medium">
          <LongText limit={400}>{reveal(card.title)}</LongText>
        </p>
        {card.text && (
          <p>
            <LongText>{card.text}</LongText>
          </p>
        )}
        <CardContents card={card} />
      </div>
    </Fold>
  );
}
