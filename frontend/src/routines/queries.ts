import { queryOptions } from "@tanstack/react-query";
import { body, http, list } from "../api/client";
import type { Schemas } from "../api/types";
import { goTo } from "../shell/place";

export type Routine = Schemas["Routine"];
export type Parameter = Schemas["Parameter"];
export type Move = Schemas["Move"];
/** A routine with its steps in plain words. */
export type Worded = Schemas["RoutineView"];

export const anyRoutine = { queryKey: ["routines"] };

export const routinesQuery = queryOptions({
  queryKey: anyRoutine.queryKey,
  queryFn: () => list(http.GET("/ui/routines")),
  meta: { restMs: 1000 },
});

/** The options of a request about one routine. */
export const named = (name: string) => ({ params: { query: { name } } });

export const routineQuery = (name: string) =>
  queryOptions({
    queryKey: ["routine", name],
    queryFn: () => body(http.GET("/ui/routine", named(name))),
    gcTime: 0,
    meta: { restMs: 1000 },
  });

/** Shows a routine, or with no name, the list. */
export function openRoutine(name?: string): void {
  goTo("today", "routines", ...(name ? [encodeURIComponent(name)] : []));
}

/** Those of the values that are not the routine's own. Left unset, "Confirm email" follows "Email". */
export function changedValues({ parameters }: Routine, values: Record<string, string>) {
  return Object.fromEntries(
    Object.entries(values).filter(([label, value]) =>
      parameters.some((own) => own.label === label && own.value !== value),
    ),
  );
}
