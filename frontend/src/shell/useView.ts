import { useSyncExternalStore } from "react";

const views = ["chat", "activity", "settings"] as const;

export type View = (typeof views)[number];

/** The view is kept in the address, so that it outlives a reload. */
export function showView(view: View): void {
  location.hash = view;
}

function subscribe(notify: () => void) {
  window.addEventListener("hashchange", notify);
  return () => window.removeEventListener("hashchange", notify);
}

export function useView(): View {
  return useSyncExternalStore(subscribe, () => views.find((view) => location.hash === `#${view}`) ?? "chat");
}
