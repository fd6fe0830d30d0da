import { useInfiniteQuery, useQueries, useQuery } from "@tanstack/react-query";
import { cardsQuery, runQuery, runsQuery } from "../api/queries";

/** The runs of the conversation, oldest first. A run whose card waits is among them however old it is. */
export function useRuns() {
  const listing = useInfiniteQuery(runsQuery);
  const cards = useQuery(cardsQuery).data ?? [];

  const listed = listing.data?.pages.flat().reverse() ?? [];
  const unlisted = new Set(listing.hasNextPage ? cards.map((card) => card.runId) : []);
  for (const run of listed) unlisted.delete(run.id);
  const waiting = useQueries({ queries: [...unlisted].map(runQuery) }).flatMap(({ data }) => data ?? []);

  const runs = [...waiting, ...listed].sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
  return { runs, listing };
}
