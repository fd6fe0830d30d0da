import { infiniteQueryOptions, keepPreviousData, queryOptions } from "@tanstack/react-query";
import { body, http, list } from "../api/client";
import type { components } from "../api/schema.gen";

export type Summary = components["schemas"]["Conversation"];
export type Glance = components["schemas"]["Glance"];

export const anyConversation = { queryKey: ["conversation"] };
export const anyHistory = { queryKey: ["history"] };

/** The runs of a conversation, oldest first. `id` is its own, or that of any run in it. */
export const conversationQuery = (id: string) =>
  queryOptions({
    queryKey: [...anyConversation.queryKey, id],
    queryFn: () => list(http.GET("/ui/conversations/{id}", { params: { path: { id } } })),
  });

const perPage = 40;

export const historyQuery = (q: string) =>
  infiniteQueryOptions({
    queryKey: [...anyHistory.queryKey, q],
    initialPageParam: undefined as number | undefined,
    queryFn: ({ pageParam: before, signal }) =>
      list(http.GET("/ui/conversations", { params: { query: { q, limit: perPage, before } }, signal })),
    getNextPageParam: (page) => page[perPage - 1]?.seq,
    placeholderData: keepPreviousData,
    // A search may read the words of every conversation.
    meta: { restMs: q ? 2000 : 400 },
  });

/** A picture is large, and may show anything, so none is kept once it is out of view. */
export const pictureQuery = (id: string) =>
  queryOptions({
    queryKey: ["picture", id],
    queryFn: () => body(http.GET("/ui/runs/{id}/picture", { params: { path: { id } } })),
    gcTime: 0,
    meta: { restMs: 400 },
  });
