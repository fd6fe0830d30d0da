import { type Query, type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { body, http } from "./client";

const restMs = 50;
const retryMs = 1000;
/** No backend is ever at this revision, so a poll for it returns at once. */
const unknownRevision = -1;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Returns a function that brings every query up to date. Each query goes at
 * its own pace: a fetch is never cancelled, the changes that arrive during one
 * cost one more, and a slow query holds up no other.
 */
export function newRefresher(client: QueryClient): () => void {
  const busy = new Set<Query>();
  const behind = new Set<Query>();

  async function catchUp(query: Query) {
    const filter = { queryKey: query.queryKey, exact: true };
    busy.add(query);
    while (behind.delete(query)) {
      // A fetch under way may have read the state before the change.
      while (query.state.fetchStatus === "fetching") await pause(restMs);
      await client.invalidateQueries(filter);
      await pause(query.meta?.restMs ?? restMs);
    }
    busy.delete(query);
  }

  return () => {
    for (const query of client.getQueryCache().getAll()) {
      behind.add(query);
      if (!busy.has(query)) void catchUp(query);
    }
  };
}

async function follow(refresh: () => void, report: (error: Error | null) => void, signal: AbortSignal) {
  let after = unknownRevision;
  while (!signal.aborted) {
    try {
      const { revision } = await body(http.GET("/ui/changes", { params: { query: { after } }, signal }));
      report(null);
      if (revision !== after) refresh();
      after = revision;
      await pause(restMs);
    } catch (error) {
      if (signal.aborted) return;
      report(error as Error);
      // The backend that comes back may be a new one, counting from the start.
      after = unknownRevision;
      await pause(retryMs);
    }
  }
}

/** Keeps every query current, and returns why the backend is out of reach, if it is. */
export function useChanges(): Error | null {
  const client = useQueryClient();
  const [error, setError] = useState<Error | null>(null);

  useEffect(() => {
    const stop = new AbortController();
    const refresh = newRefresher(client);
    void follow(refresh, setError, stop.signal);
    // Coming back from another window is when tabs and servers have changed.
    window.addEventListener("focus", refresh);
    return () => {
      stop.abort();
      window.removeEventListener("focus", refresh);
    };
  }, [client]);

  return error;
}
