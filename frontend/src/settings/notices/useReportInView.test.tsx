import { renderHook } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import { refuse, serve } from "../../testing/harness";
import { useReportInView } from "./useReportInView";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("a page in view renews its report, and one out of view rests", async () => {
  vi.useFakeTimers();
  vi.spyOn(document, "hasFocus").mockReturnValue(true);
  let down = false;
  const held = () => new Promise((resolve) => setTimeout(resolve, 25_000, {}));
  const writes = serve({ "PUT /ui/view": () => (down ? refuse(502, "Down.") : held()) });
  async function reportsIn(ms: number) {
    await vi.advanceTimersByTimeAsync(ms);
    return writes.splice(0).map(({ body }) => (body as { inView: boolean }).inView);
  }

  renderHook(useReportInView);
  expect(await reportsIn(60_000)).toEqual([true, true, true]);
  window.dispatchEvent(new Event("blur"));
  expect(await reportsIn(600_000)).toEqual([false]);
  expect(vi.getTimerCount()).toBe(0);

  down = true;
  window.dispatchEvent(new Event("focus"));
  expect(await reportsIn(5000)).toEqual([true, true, true]);
  vi.spyOn(document, "visibilityState", "get").mockReturnValue("hidden");
  document.dispatchEvent(new Event("visibilitychange"));
  expect(await reportsIn(600_000)).toEqual([false]);
});
