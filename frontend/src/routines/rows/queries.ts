import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { body, http, list } from "../../api/client";
import type { Schemas } from "../../api/types";
import { goTo } from "../../shell/place";

/** A file that a routine is run for, with how far it has come. */
export type Sheet = Schemas["SheetProgress"];
export type Row = Schemas["SheetRow"];
export type Preview = Schemas["SheetPreview"];
type Request = Schemas["SheetRequest"];
/** What the user has settled about a file. */
export type Choices = Omit<Request, "routine" | "file" | "data">;

export const anySheet = { queryKey: ["sheets"] };

export const byId = (id: string) => ({ params: { path: { id } } });

export const sheetsQuery = (routine?: string) =>
  queryOptions({
    queryKey: ["sheets", "of", routine],
    queryFn: () => list(http.GET("/ui/sheets", { params: { query: { routine } } })),
    meta: { restMs: 500 },
  });

export const sheetQuery = (id: string) =>
  queryOptions({
    queryKey: ["sheets", id],
    queryFn: () => body(http.GET("/ui/sheets/{id}", byId(id))),
    meta: { restMs: 150 },
  });

/** How many rows a table shows at a time. */
export const pageSize = 50;

/** The states of the rows that the user should look at. */
export const troubled: Row["state"][] = ["unsure", "failed", "problem", "skipped", "denied"];

export const rowsQuery = (id: string, page: number, states?: Row["state"][]) =>
  queryOptions({
    queryKey: ["sheets", id, page, states],
    queryFn: () =>
      list(
        http.GET("/ui/sheets/{id}/rows", {
          params: { path: { id }, query: { states, offset: page * pageSize, limit: pageSize } },
          querySerializer: { array: { style: "form", explode: false } },
        }),
      ),
    placeholderData: keepPreviousData,
    meta: { restMs: 300 },
  });

export const openSheet = (id: string) => goTo("today", "routines", "rows", id);

/** How many rows Go on would run: those that have sent nothing, and have no problem. */
export const unsent = ({ counts }: Sheet) => counts.ready + counts.failed + counts.skipped + counts.denied;

/** The share of the rows to run that have had their turn. */
export const share = ({ counts }: Sheet) =>
  1 - (counts.ready + counts.running) / (counts.total - counts.problem);
