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
    // When a picked tab is gone, its goal must not start on some other site.
    tab: picked === "last" ? tabs[0] : tabs.find((tab) => tab.id === picked),
    pick(next: Pick) {
      setPicked(next);
      if (opener.isError) opener.reset();
    },
    /** Opens a tab, launching the browser if need be, and picks it unless it is empty. */
    open(request: OpenRequest, then?: () => void) {
      opener.mutate(request, {
        onSuccess({ tabId }) {
          setPicked(request.url || request.demo ? tabId : "last");
          then?.();
        },
      });
    },
    opening: opener.isPending ? opener.variables : undefined,
    error: opener.error,
  };
}
