import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { cardsQuery } from "../api/queries";
import { goTo, usePlace } from "../shell/place";
import { runsUnderWay } from "../shell/runs";

/**
 * Leaves for Chat when a card waits or a run is under way, which the command
 * line or an MCP client can bring about at any time. A user who asked for the
 * first run has seen what there was by then; that is returned, to be pointed at.
 */
export function useStepAside(): { runId: string; waits: boolean } | undefined {
  const asked = usePlace().path[0] === "again";
  const cards = useQuery(cardsQuery).data;
  const runs = useQuery({ queryKey: ["under-way"], queryFn: () => runsUnderWay(50), gcTime: 0 }).data;
  const seen = useRef<Set<string>>(asked ? undefined : new Set());

  const live = [
    ...(cards ?? []).map(({ id, runId }) => ({ id, runId, waits: true })),
    ...(runs ?? []).map(({ id }) => ({ id, runId: id, waits: false })),
  ];
  useEffect(() => {
    if (cards && runs) seen.current ??= new Set(live.map(({ id }) => id));
    const news = live.find(({ id }) => seen.current?.has(id) === false);
    if (news) goTo("chat", "run", news.runId);
  });
  return live[0];
}
