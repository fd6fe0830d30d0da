import { queryOptions } from "@tanstack/react-query";
import { http, list } from "../../api/client";
import type { Schemas } from "../../api/types";

export type Tool = Schemas["CustomTool"];
export type Parameter = Schemas["CustomParameter"];
export type Pair = Schemas["CustomPair"];
export type Request = Schemas["CustomRequest"];
export type Command = Schemas["CustomCommand"];
export type Report = Schemas["CustomReport"];

export const toolsQuery = queryOptions({
  queryKey: ["custom-tools"],
  queryFn: () => list(http.GET("/ui/custom-tools")),
  meta: { restMs: 1000 },
});

/** The options of a request about one tool. */
export const named = (id: string) => ({ params: { path: { id } } });
