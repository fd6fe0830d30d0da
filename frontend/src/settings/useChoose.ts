import { body, http } from "../api/client";
import { browserQuery, choicesQuery, modelQuery } from "../api/queries";
import type { Choices } from "../api/types";
import { useCommand } from "../api/useCommand";

/** Saves some of the choices. They are written whole, so the rest are read afresh first. */
export function useChoose() {
  return useCommand(
    async (change: Partial<Choices>) => {
      const current = await body(http.GET("/ui/settings"));
      await body(http.PUT("/ui/settings", { body: { ...current, ...change } }));
    },
    choicesQuery,
    modelQuery,
    browserQuery,
  );
}
