import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { body, http } from "../api/client";
import { type Look, lookQuery } from "../shell/look";

export type StepId = Exclude<Look["firstRun"], "done">;

export const steps: { id: StepId; name: string }[] = [
  { id: "intro", name: "Welcome" },
  { id: "model", name: "Model" },
  { id: "browser", name: "Browser" },
  { id: "cards", name: "Cards" },
  { id: "extras", name: "Extras" },
  { id: "errand", name: "First errand" },
];

/** The step in view. The backend keeps it, so that the first run goes on there after a restart. */
export function useStep() {
  const client = useQueryClient();
  const saved = useQuery(lookQuery).data?.firstRun;
  const [moved, setMoved] = useState<StepId>();
  const save = useMutation({
    mutationFn: (firstRun: Look["firstRun"]) => body(http.PUT("/ui/first-run", { body: { firstRun } })),
    onSuccess: (_, firstRun) =>
      client.setQueryData(lookQuery.queryKey, (look) => look && { ...look, firstRun }),
    // Quick presses are saved in their order.
    scope: { id: "first-run" },
  });
  const step = moved ?? (saved === "done" ? undefined : saved) ?? "intro";

  return {
    step,
    error: save.error,
    show(next: StepId) {
      setMoved(next);
      save.mutate(next);
    },
    /** Ends the first run for good. If that cannot be saved, it is offered again at the next start. */
    async finish() {
      setMoved(step);
      await save.mutateAsync("done").catch(() => {});
    },
  };
}
