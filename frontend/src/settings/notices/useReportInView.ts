import { useEffect } from "react";
import { http } from "../../api/client";

const retryMs = 2000;
/** The backend holds a report for far longer. One that comes back sooner was not taken. */
const heldMs = 1000;

/**
 * Tells the backend whether the user has this page before them, as notices go
 * out only while they do not. A report that they do is held open, and is renewed
 * when it returns, so a page that dies needs no last word.
 */
export function useReportInView(): void {
  useEffect(() => {
    // Not randomUUID, which needs a secure context.
    const page = crypto.getRandomValues(new Uint32Array(2)).join("-");
    let turn = 0;
    let inView = false;
    let retry: ReturnType<typeof setTimeout> | undefined;

    async function report() {
      clearTimeout(retry);
      const [mine, began] = [++turn, performance.now()];
      await http.PUT("/ui/view", { body: { page, turn, inView } }).catch(() => undefined);
      if (mine !== turn || !inView) return;
      if (performance.now() - began > heldMs) void report();
      else retry = setTimeout(report, retryMs);
    }

    function set(now: boolean) {
      if (now === inView) return;
      inView = now;
      void report();
    }

    const check = () => set(document.visibilityState === "visible" && document.hasFocus());
    const stop = new AbortController();
    const { signal } = stop;
    for (const event of ["focus", "pageshow"]) window.addEventListener(event, check, { signal });
    for (const event of ["blur", "pagehide"]) window.addEventListener(event, () => set(false), { signal });
    document.addEventListener("visibilitychange", check, { signal });
    check();
    return () => {
      stop.abort();
      set(false);
    };
  }, []);
}
