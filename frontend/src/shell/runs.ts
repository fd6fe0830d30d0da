import { queryOptions } from "@tanstack/react-query";
import { body, http, list } from "../api/client";
import { hasEnded } from "../api/types";
import { useCommand } from "../api/useCommand";

export const pauseQuery = queryOptions({
  queryKey: ["pause"],
  queryFn: () => body(http.GET("/ui/pause")),
});

export function usePauseAll() {
  return useCommand((paused: boolean) => body(http.PUT("/ui/pause", { body: { paused } })), pauseQuery);
}

/** The runs that have not ended, newest first. */
export async function runsUnderWay(limit: number) {
  const runs = await list(http.GET("/v1/runs", { params: { query: { limit } } }));
  return runs.filter((run) => !hasEnded(run));
}

/** Stops every run, and says how many there were. The newest go first, so that none in the queue gets its turn. */
export function useStopAll() {
  return useCommand(async () => {
    const runs = await runsUnderWay(1000);
    const faults: unknown[] = [];
    for (const { id } of runs) {
      await http
        .POST("/v1/runs/{id}/stop", { params: { path: { id } } })
        .catch((fault) => faults.push(fault));
    }
    if (faults.length > 0 && (await runsUnderWay(1000)).length > 0) throw faults[0];
    return runs.length;
  });
}
