import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { body, http } from "../api/client";
import { browserQuery } from "../api/queries";
import type { OpenRequest, Tab } from "../api/types";
import { useCommand } from "../api/useCommand";

/** The tab used last; or in a profile, one tab or no page at all. With no profile, it is Errand's own browser. */
type Pick = "last" | { profile?: string; id?: number };

export type WorkingTab = ReturnType<typeof useWorkingTab>;

/** The tab on which the next goal starts, and the ways to change it. */
export function useWorkingTab() {
  const browser = useQuery(browserQuery);
  const [picked, setPicked] = useState<Pick>("last");
  const opener = useCommand(
    (request: OpenRequest) => body(http.POST("/ui/browser/open", { body: request })),
    browserQuery,
  );
  const unsharer = useCommand(
    ({ profile, id }: Tab) => body(http.POST("/ui/shares/stop", { body: { profile, tabId: id } })),
    browserQuery,
  );

  const tabs = browser.data?.tabs ?? [];
  // When a picked tab is gone, its goal must not start on some other site.
  const tab =
    picked === "last"
      ? tabs[0]
      : tabs.find(({ profile, id }) => id === picked.id && profile === picked.profile);
  const wanted = picked === "last" ? tab?.profile : picked.profile;
  return {
    browser: browser.data,
    refresh: () => void browser.refetch(),
    tab,
    /** The user's own profile that the goal works in, if it is not Errand's browser. */
    profile: browser.data?.profiles.find(({ id }) => id === wanted),
    pick(next: Pick) {
      setPicked(next);
      if (opener.isError) opener.reset();
    },
    /** Opens a tab, launching the browser if need be, and picks it unless it is empty. */
    open(request: OpenRequest, then?: () => void) {
      opener.mutate(request, {
        onSuccess({ tabId }) {
          setPicked(request.url || request.demo ? { profile: request.profile, id: tabId } : "last");
          then?.();
        },
      });
    },
    opening: opener.isPending ? opener.variables : undefined,
    stopSharing: unsharer.mutate,
    error: opener.error ?? unsharer.error,
  };
}
