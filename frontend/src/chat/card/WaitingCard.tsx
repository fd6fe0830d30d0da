import { Globe, Hourglass, MessageCircleQuestionMark, ShieldCheck } from "lucide-react";
import { useId, useState } from "react";
import { body, http } from "../../api/client";
import { stayInFront } from "../../api/native";
import { cardsQuery, runsQuery } from "../../api/queries";
import type { Card, CardAnswer } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { Failure } from "../../components/Notice";
import { CardText, LongText, Text } from "../../components/Text";
import { CardContents } from "./CardContents";
import { Decision } from "./Decision";
import { Expiry } from "./Expiry";
import { ReplyForm } from "./ReplyForm";

const kinds = {
  approval: { name: "Needs your approval", Icon: ShieldCheck },
  question: { name: "Question", Icon: MessageCircleQuestionMark },
  "go-on": { name: "Taking a while", Icon: Hourglass },
};

export function WaitingCard({ card, onAnswered }: { card: Card; onAnswered: () => void }) {
  const titleId = useId();
  const [without, setWithout] = useState<number[]>([]);
  const settle = useCommand(
    async (answer: CardAnswer) => {
      if (answer.answer === "approve" || answer.answer === "skip") stayInFront();
      const params = { path: { id: card.id } };
      await body(http.POST("/v1/cards/{id}/answer", { params, body: { ...answer, surface: "window" } }));
      onAnswered();
    },
    cardsQuery,
    runsQuery,
    { queryKey: ["events", card.runId] },
  );
  const { name, Icon } = kinds[card.kind];
  const answering = {
    given: settle.isPending || settle.isSuccess ? settle.variables : undefined,
    onAnswer: settle.mutate,
    aside: <Expiry at={card.expiresAt} />,
  };

  return (
    <section
      data-waiting-card
      aria-labelledby={titleId}
      className="my-2 flex flex-col gap-3 rounded-2xl border border-edge bg-surface p-5 shadow-high motion-safe:animate-arrive"
    >
      <div className="flex items-start justify-between gap-4 text-sm">
        <p className="flex shrink-0 items-center gap-2 font-medium text-caution">
          <span className="grid size-6 place-items-center rounded-full bg-signal text-on-signal">
            <Icon size={14} />
          </span>
          {card.actions.some(({ effect }) => effect === "pay") ? "Payment or booking" : name}
        </p>
        {card.site && (
          <p className="flex min-w-0 items-center gap-1.5 rounded-lg bg-sunken px-2 py-0.5 font-medium">
            <Globe size={13} className="shrink-0 text-muted" />
            <Text>{card.site}</Text>
          </p>
        )}
      </div>
      <h2 id={titleId} className="font-semibold text-lg tracking-tight">
        <LongText limit={400} as={CardText}>
          {card.title}
        </LongText>
      </h2>
      <CardContents card={card} without={without} onTick={answering.given ? undefined : setWithout} />
      <Failure error={settle.error} />
      {card.kind === "question" ? (
        <ReplyForm {...answering} />
      ) : (
        <Decision card={card} without={without} {...answering} />
      )}
    </section>
  );
}
