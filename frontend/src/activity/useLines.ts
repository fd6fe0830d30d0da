import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { body, http } from "../api/client";
import type { ActivityPage, TrailLine } from "../api/types";
import type { Filter } from "./filter";

export const linesPerPage = 200;

/** The top of the list: its first page, and all that has come since. */
interface Newest {
  lines: TrailLine[];
  /** The entry before which the older pages begin, or 0 if there are none. */
  floor: number;
  head: number;
  /** The runs that were deleted while the list was open. */
  erased: string[];
}

function page(filter: Filter, more: { before?: number; since?: number }): Promise<ActivityPage> {
  return body(http.GET("/ui/activity", { params: { query: { ...filter, ...more, limit: linesPerPage } } }));
}

const nextBefore = ({ more, lines }: ActivityPage) => (more ? (lines.at(-1)?.seq ?? 0) : 0);

/** Reads the newest page again, and more only where there would be a gap. */
async function catchUp(filter: Filter, known?: Newest): Promise<Newest> {
  const first = await page(filter, { since: known?.head });
  let lowest = nextBefore(first);
  if (!known || first.head < known.head)
    return { lines: first.lines, floor: lowest, head: first.head, erased: [] };

  const fresh = [...first.lines];
  while (lowest > known.head) {
    const next = await page(filter, { before: lowest });
    fresh.push(...next.lines);
    lowest = nextBefore(next);
  }
  return {
    lines: [
      ...fresh.filter(({ seq }) => seq >= known.floor),
      ...known.lines.filter(({ seq }) => seq < lowest),
    ],
    floor: known.floor,
    head: first.head,
    erased: [...known.erased, ...(first.erased ?? [])],
  };
}

/**
 * The entries that a filter picks, as far back as they have been asked for.
 * An entry changes only by being erased, so a change in the backend costs one
 * request however many pages are loaded.
 */
export function useLines(filter: Filter) {
  const newest = useQuery({
    queryKey: ["activity", filter],
    queryFn: ({ client, queryKey }) => catchUp(filter, client.getQueryData<Newest>(queryKey)),
    gcTime: 0,
    meta: { restMs: 500 },
  });
  const floor = newest.data?.floor ?? 0;
  const older = useInfiniteQuery({
    queryKey: ["activity-before", filter, floor],
    initialPageParam: floor,
    queryFn: ({ pageParam: before }) => page(filter, { before }),
    getNextPageParam: (last) => nextBefore(last) || undefined,
    enabled: false, // so that only scrolling fetches
    structuralSharing: false,
    gcTime: 0,
  });

  const { lines: top, erased } = newest.data ?? {};
  const pages = older.data?.pages;
  const lines = useMemo(() => {
    const all = top?.concat(...(pages ?? []).map((loaded) => loaded.lines));
    if (!erased?.length) return all;
    const gone = new Set(erased);
    return all?.flatMap((line) => {
      if (!gone.has(line.run) || line.kind === "erase") return line;
      return filter.site ? [] : { ...line, title: "", site: undefined, outcome: undefined, erased: true };
    });
  }, [top, pages, erased, filter.site]);

  return {
    lines,
    error: newest.error,
    retry: newest.refetch,
    earlier: {
      exist: floor > 0 && (!pages || older.hasNextPage),
      isLoading: older.isFetching,
      error: older.isFetching ? null : older.error,
      load: older.fetchNextPage,
    },
  };
}

export type Earlier = ReturnType<typeof useLines>["earlier"];
