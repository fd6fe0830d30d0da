import { useMutation } from "@tanstack/react-query";
import { body, http } from "../api/client";
import type { PlannerChoice } from "../api/types";

export const serverNames = { "llama-server": "llama-server", ollama: "Ollama", saluki: "Saluki" } as const;

/** Whether the user picked a server, rather than leaving the choice to Errand. */
export function namesServer({ kind, model, baseUrl }: PlannerChoice): boolean {
  return Boolean(kind || model || baseUrl);
}

/** Puts one question to a planner: the one given, or else the one in use. */
export function usePlannerTest() {
  return useMutation({
    mutationFn: (planner?: PlannerChoice) => body(http.POST("/ui/model/test", { body: { planner } })),
  });
}
