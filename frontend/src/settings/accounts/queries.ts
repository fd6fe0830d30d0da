import { queryOptions } from "@tanstack/react-query";
import { http, list } from "../../api/client";
import type { Schemas } from "../../api/types";

export type Account = Schemas["AccountsAccount"];
export type Draft = Schemas["AccountsDraft"];
export type SignIn = Schemas["AccountsSignIn"];

export const accountsQuery = queryOptions({
  queryKey: ["accounts"],
  queryFn: () => list(http.GET("/ui/accounts")),
  meta: { restMs: 1000 },
});

/** The options of a request about one account, or one sign-in. */
export const withId = (id: string) => ({ params: { path: { id } } });
