import { keepPreviousData, queryOptions, useMutation, useQueryClient } from "@tanstack/react-query";
import { body, http } from "../../api/client";
import type { Schemas } from "../../api/types";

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

type Change = Partial<Omit<Choices, "quiet">> & { quiet?: Partial<Choices["quiet"]> };

const changed = (all: Choices, some: Change): Choices => ({
  ...all,
  ...some,
  quiet: { ...all.quiet, ...some.quiet },
});

/** The choices as they will be once a change under way is saved, and how to change some. */
export function useChoices(saved: Choices) {
  const client = useQueryClient();
  const save = useMutation({
    // One at a time and on fresh choices: a click on a switch also saves the field that it leaves.
    scope: { id: "notices" },
    mutationFn: async (some: Change) => {
      const { choices } = await body(http.GET("/ui/notices"));
      await http.PUT("/ui/notices", { body: changed(choices, some) });
    },
    onSettled: () => client.invalidateQueries(noticesQuery),
  });
  return {
    choices: save.isPending ? changed(saved, save.variables) : saved,
    change: (some: Change, onSuccess?: () => void) => save.mutate(some, { onSuccess }),
    error: save.error,
  };
}
