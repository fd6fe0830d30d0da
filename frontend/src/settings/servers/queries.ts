import { queryOptions } from "@tanstack/react-query";
import { body, http } from "../../api/client";
import type { Schemas } from "../../api/types";

export type List = Schemas["ServersList"];
export type Server = Schemas["ServersServer"];
export type Definition = Schemas["ServersDefinition"];
export type Value = Schemas["ServersValue"];
export type Offer = Schemas["ServersOffer"];

export const serversQuery = queryOptions({
  queryKey: ["servers"],
  queryFn: () => body(http.GET("/ui/servers")),
  meta: { restMs: 250 },
});

/** The options of a request about one server. */
export const named = (name: string) => ({ params: { path: { name } } });

/** It is refused unless the server is still as it was shown. */
export function switchOn({ name, revision = "" }: Server) {
  return http.POST("/ui/servers/{name}/on", { ...named(name), body: { revision } });
}
