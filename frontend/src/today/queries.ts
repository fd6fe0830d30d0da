import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { body, http, list } from "../api/client";
import type { Schemas } from "../api/types";

export type Alike = Schemas["Alike"];
export type Change = Schemas["ScheduleChange"];
export type Day = Schemas["Day"];
export type Draft = Schemas["ScheduleDraft"];
export type Firing = Schemas["ScheduleFiring"];
export type Schedule = Schemas["Schedule"];
export type Store = NonNullable<Schedule["reads"]>[number];

/** Midnight and a change of time zone make no new revision. */
const refetchInterval = 60_000;

export const dayQuery = queryOptions({
  queryKey: ["today"],
  queryFn: () => body(http.GET("/ui/today")),
  refetchInterval,
  meta: { restMs: 500 },
});

export const schedulesQuery = queryOptions({
  queryKey: ["schedules"],
  queryFn: () => body(http.GET("/ui/schedules")),
  refetchInterval,
  meta: { restMs: 500 },
});

export const unseenQuery = queryOptions({
  queryKey: [...schedulesQuery.queryKey, "unseen"],
  queryFn: () => body(http.GET("/ui/today/unseen")),
  meta: { restMs: 1000 },
});

/** The options of a request about one schedule. */
export const ofSchedule = (id: string) => ({ params: { path: { id } } });

export const firingsQuery = (id: string) =>
  queryOptions({
    queryKey: [...schedulesQuery.queryKey, "history", id],
    queryFn: () => list(http.GET("/ui/schedules/{id}/history", ofSchedule(id))),
    gcTime: 0,
    meta: { restMs: 1000 },
  });

export const timingQuery = (text: string) =>
  queryOptions({
    queryKey: ["when", text],
    queryFn: () => body(http.GET("/ui/when", { params: { query: { text } } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
    meta: { restMs: 5000 },
  });

export const titleOf = ({ routine, goal }: Schedule) => routine?.name ?? goal ?? "";
