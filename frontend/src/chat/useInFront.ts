import { useEffect, useEffectEvent, useRef } from "react";
import { comeForward, isNative } from "../api/native";

/** A switch of windows follows its Alt, Ctrl or Super key within this time. */
const switchMs = 3000;

/**
 * Keeps the native window in front of a run's browser, which rises as it opens
 * and, if it is Chromium, when the run clicks. The user must still be able to
 * leave: so it comes back once a step at most, never after a key that switches
 * windows, and once the first page is read only if the pointer was left in it.
 */
export function useInFront(acting: boolean, rows: number) {
  const spentOn = useRef<number>(undefined);
  const onBlur = useEffectEvent((pointerInside: boolean) => {
    if (spentOn.current === rows || (rows > 0 && !pointerInside)) return;
    spentOn.current = rows;
    // A window that is being minimised loses the focus first.
    setTimeout(() => document.hidden || comeForward(), 150);
  });
  useEffect(() => {
    if (!acting || !isNative()) return;
    const stop = new AbortController();
    const { signal } = stop;
    let leavingAt = Number.NEGATIVE_INFINITY;
    let inside = document.documentElement.matches(":hover");
    const leaving = () => {
      leavingAt = performance.now();
    };
    addEventListener("mousemove", () => (inside = true), { signal });
    addEventListener("keydown", ({ key }) => /^(Alt|Control|Meta|Super|OS)$/.test(key) && leaving(), {
      signal,
    });
    document.documentElement.addEventListener(
      "mouseleave",
      ({ clientX: x, clientY: y }) => {
        // A window that rises over the pointer also makes it leave, but not across the edge.
        if (x <= 0 || y <= 0 || x >= innerWidth - 1 || y >= innerHeight - 1) {
          inside = false;
          leaving();
        }
      },
      { signal },
    );
    addEventListener("blur", () => performance.now() - leavingAt > switchMs && onBlur(inside), { signal });
    return () => stop.abort();
  }, [acting]);
}
