import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { body, http } from "../api/client";
import { comeForward } from "../api/native";
import { aboutQuery, browserQuery, modelQuery } from "../api/queries";
import type { Demo } from "../api/types";
import { goTo } from "../shell/place";

export type FirstErrand = ReturnType<typeof useFirstErrand>;

/** The demo that ends the first run: which one, whether it can start, and starting it. */
export function useFirstErrand(onStarted: () => Promise<void>) {
  const about = useQuery(aboutQuery);
  const model = useQuery(modelQuery);
  const browser = useQuery(browserQuery).data;
  const [picked, pick] = useState<string>();
  const demo = about.data?.demos.find(({ id }) => id === picked) ?? about.data?.demos[0];

  const starter = useMutation({
    async mutationFn({ id, goal }: Demo) {
      const { tabId } = await body(http.POST("/ui/browser/open", { body: { demo: id } }));
      comeForward();
      const run = await body(http.POST("/v1/runs", { body: { goal, tabId } }));
      await onStarted();
      goTo("chat", "run", run.id);
    },
  });

  return {
    about,
    model,
    browser,
    demo,
    pick,
    canStart: demo !== undefined && model.data?.ready === true && !browser?.problem,
    start: () => demo && starter.mutate(demo),
    starting: starter.isPending,
    error: starter.error,
  };
}
