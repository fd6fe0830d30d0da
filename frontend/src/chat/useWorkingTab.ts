import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { body, http } from "../api/client";
import { browserQuery } from "../api/queries";
import type { OpenRequest } from "../api/types";
import { useCommand } from "../api/useCommand";

/** A tab's id, the tab used last, or no page at all. */
type Pick = number | "last" | "none";

export type WorkingTab = ReturnType<typeof useWorkingTab>;

/** The tab on which the next goal starts, and the ways to change it. */
export function useWorkingTab() {
  const browser = useQuery(browserQuery);
  const [picked, setPicked] = useState<Pick>("last");
  const opener = useCommand(
    (request: OpenRequest) => body(http.POST("/ui/browser/open", { body: request })),
    browserQuery,
  );

  const tabs = browser.data?.tabs ?? [];
  return {
    browser: browser.data,
    refresh: () => void browser.refetch(),
    tab: picked === "none" ? undefined : (tabs.find((tab) => tab.id === picked) ?? tabs[0]),
    pick(next: Pick) {
      setPicked(next);
      if (opener.isError) opener.reset();
    },
    /** Opens a tab, launching the browser if need be, and picks it. */
    open(request: OpenRequest, then?: () => void) {
      opener.mutate(request, {
        onSuccess({ tabId }) {
          setPicked(tabId);
          then?.();
        },
      });
    },
    opening: opener.isPending ? opener.variables : undefined,
    error: opener.error,
  };
}
