import { queryOptions, useQuery } from "@tanstack/react-query";
import { useLayoutEffect } from "react";
import { body, http } from "../api/client";
import type { components } from "../api/schema.gen";
import { useCommand } from "../api/useCommand";
import { goTo } from "./place";

export type Look = components["schemas"]["Look"];

/** The backend's ui/look.js has left the Look on the root element, before the first paint. */
function lookAtStart(): Look | undefined {
  const { theme, firstRun } = document.documentElement.dataset;
  return theme && firstRun ? ({ theme, firstRun } as Look) : undefined;
}

/** Starts at the first run until that is finished or skipped, unless the window was opened at a place. */
export function offerFirstRun(): void {
  const firstRun = lookAtStart()?.firstRun ?? "done";
  if (firstRun !== "done" && !location.hash) goTo("welcome");
}

export const lookQuery = queryOptions({
  queryKey: ["look"],
  queryFn: () => body(http.GET("/ui/look")),
  initialData: lookAtStart,
  meta: { restMs: 1000 },
});

export const themes: { value: Look["theme"]; name: string }[] = [
  { value: "system", name: "System" },
  { value: "light", name: "Light" },
  { value: "dark", name: "Dark" },
];

export function useChooseTheme() {
  return useCommand((theme: Look["theme"]) => body(http.PUT("/ui/theme", { body: { theme } })), lookQuery);
}

/** Keeps the page in the theme that the user chose, in this window or in another. */
export function useTheme(): void {
  const theme = useQuery(lookQuery).data?.theme;
  useLayoutEffect(() => {
    if (theme) document.documentElement.dataset.theme = theme;
  }, [theme]);
}
