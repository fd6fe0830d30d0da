import { body, http } from "../../api/client";
import { stayInFront } from "../../api/native";
import { cardsQuery } from "../../api/queries";
import type { Card, CardAnswer } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { anyConversation } from "../queries";
import { CardView } from "./CardView";

export function WaitingCard({ card, onAnswered }: { card: Card; onAnswered: () => void }) {
  const settle = useCommand(
    async (answer: CardAnswer) => {
      if (["approve", "skip", "correct"].includes(answer.answer)) stayInFront();
      const params = { path: { id: card.id } };
      await body(http.POST("/v1/cards/{id}/answer", { params, body: { ...answer, surface: "window" } }));
      onAnswered();
    },
    cardsQuery,
    anyConversation,
    { queryKey: ["events", card.runId] },
  );
  const given = settle.isPending || settle.isSuccess ? settle.variables : undefined;
  return <CardView card={card} given={given} error={settle.error} onAnswer={settle.mutate} />;
}
