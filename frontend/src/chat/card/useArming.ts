import { type RefObject, useEffect, useState } from "react";

/** Longer than the gap within a double click, and shorter than reading a card. */
export const armingMs = 700;

/** A scroll this soon after a change of layout is the conversation's own, and not the user's. */
const followMs = 100;
const slackPx = 4;

/**
 * Says whether buttons may be pressed. They are "new" for a moment after they
 * appear, also with their view or window, and "moved" for a moment after
 * anything but the user's own scrolling has shifted them.
 */
export function useArming(buttons: RefObject<HTMLElement | null>): "new" | "moved" | "armed" {
  const [state, setState] = useState<"new" | "moved" | "armed">("new");

  useEffect(() => {
    const row = buttons.current;
    if (!row) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const hold = (why: "new" | "moved") => {
      setState((now) => (now === "new" ? now : why));
      clearTimeout(timer);
      timer = setTimeout(() => setState("armed"), armingMs);
    };
    hold("new");

    let place = row.getBoundingClientRect();
    let laidOutAt = Number.NEGATIVE_INFINITY;
    const measure = () => {
      const now = row.getBoundingClientRect();
      const moved = Math.abs(now.top - place.top) + Math.abs(now.right - place.right) > slackPx;
      if (moved && performance.now() - laidOutAt < followMs) hold("moved");
      place = now;
    };
    const observer = new ResizeObserver(() => {
      laidOutAt = performance.now();
      measure();
    });
    for (let box: HTMLElement | null = row; box; box = box.parentElement) observer.observe(box);

    const stop = new AbortController();
    document.addEventListener("scroll", measure, { capture: true, signal: stop.signal });
    document.addEventListener("visibilitychange", () => hold("new"), { signal: stop.signal });
    return () => {
      stop.abort();
      observer.disconnect();
      clearTimeout(timer);
      setState("new");
    };
  }, [buttons]);

  return state;
}
