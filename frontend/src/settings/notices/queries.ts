import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { body, http } from "../../api/client";
import type { components } from "../../api/schema.gen";
import { useCommand } from "../../api/useCommand";

type Schemas = components["schemas"];

export type Choices = Schemas["NoticeChoices"];
export type Delivery = Schemas["Delivery"];
export type Draft = Schemas["WebhookDraft"];
export type NoticeSettings = Schemas["NoticeSettings"];
export type WebhookState = Schemas["WebhookState"];

export const noticesQuery = queryOptions({
  queryKey: ["notices"],
  queryFn: () => body(http.GET("/ui/notices")),
});

export const previewQuery = (draft: Draft) =>
  queryOptions({
    queryKey: ["webhook-preview", draft],
    queryFn: () => body(http.POST("/ui/webhook/preview", { body: draft })),
    placeholderData: keepPreviousData,
    gcTime: 0, // each key holds what was typed of a token
  });

/** The choices as they will be once a change under way is saved, and how to change some. */
export function useChoices(saved: Choices) {
  const save = useCommand((choices: Choices) => http.PUT("/ui/notices", { body: choices }), noticesQuery);
  const choices = save.isPending ? save.variables : saved;
  const change = (some: Partial<Choices>, onSuccess?: () => void) =>
    save.mutate({ ...choices, ...some }, { onSuccess });
  return { choices, change, error: save.error };
}
