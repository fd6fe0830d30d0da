import { type ReactNode, useEffect, useRef } from "react";

/** Moves the focus to the start of a view as soon as that has loaded, unless the view has taken it. */
export function Arrival({ children }: { children: ReactNode }) {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const view = frame.current;
    if (!view) return;
    const watcher = new MutationObserver(() => arrive(view));
    function arrive(within: HTMLElement) {
      const start = within.querySelector<HTMLElement>('[role="tab"][aria-selected="true"], h1');
      if (!start) return;
      watcher.disconnect();
      if (within.contains(document.activeElement)) return;
      if (start.tabIndex < 0) start.tabIndex = -1;
      start.focus({ preventScroll: true });
    }
    watcher.observe(view, { childList: true, subtree: true });
    arrive(view);
    return () => watcher.disconnect();
  }, []);

  return (
    <div ref={frame} className="h-full">
      {children}
    </div>
  );
}
