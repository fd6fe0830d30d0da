import { expect, test } from "@playwright/test";
import { Backend } from "../e2e/backend";
import { entries, fillTrail, scroller } from "../e2e/trail";

const size = 100_000;

const say = (what: string, figure: string) => console.log(`| ${what} | ${figure} |`);
const ms = (time = 0) => `${time.toFixed(time < 20 ? 1 : 0)} ms`;
const quantile = (times: number[], q: number) =>
  [...times].sort((a, b) => a - b)[Math.floor((times.length - 1) * q)];

async function median(times: number, work: () => Promise<unknown>): Promise<string> {
  const took: number[] = [];
  for (let i = 0; i < times; i++) {
    const began = performance.now();
    await work();
    took.push(performance.now() - began);
  }
  return ms(quantile(took, 0.5));
}

/** Runs in the page: scrolls for 600 frames at a fast flick's speed, and returns each frame's time. */
async function flick(list: Element, by: number): Promise<number[]> {
  const frames: number[] = [];
  for (let last = await new Promise(requestAnimationFrame); frames.length < 600; ) {
    list.scrollBy(0, by);
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return frames;
}

test("Activity with 100,000 entries", async ({ page }) => {
  const backend = new Backend("");
  const restart = async () => {
    await backend.start();
    await backend.stop();
  };
  try {
    fillTrail(backend, 0);
    say("Start and stop the backend, empty", await median(5, restart));
    fillTrail(backend, size);
    say("Start and stop the backend, full", await median(5, restart));

    const address = await backend.start();
    await page.goto(`${address}#settings`);
    const fetched =
      (route: string, method = "GET") =>
      async () => {
        const reply = await fetch(new URL(route, page.url()), { method });
        expect(reply.ok).toBe(true);
        return reply.json();
      };
    for (const query of [
      "",
      "before=300",
      "run=run5000",
      "kind=card",
      "site=common.example",
      "site=rare.example",
      "site=common.example&kind=setting",
      "run=run5000&site=common.example&kind=step",
    ]) {
      say(
        `A page of 200: ${query || "the newest"}`,
        await median(9, fetched(`ui/activity?limit=200&${query}`)),
      );
    }
    for (const picker of ["sites", "kinds", "runs", "runs?find=nowhere"]) {
      say(`Picker: ${picker}`, await median(9, fetched(`ui/activity/${picker}`)));
    }
    const verify = fetched("ui/trail/verify", "POST");
    say(
      "Verify",
      await median(1, async () => expect(await verify()).toMatchObject({ ok: true, entries: size })),
    );

    // The page's own processor time, which other work on the computer hardly changes.
    const debug = await page.context().newCDPSession(page);
    await debug.send("Performance.enable", { timeDomain: "threadTicks" });
    const busy = async () => {
      const { metrics } = await debug.send("Performance.getMetrics");
      return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
    };

    const opening = await page.evaluate(async () => {
      const began = performance.now();
      location.hash = "activity";
      while (!document.querySelector("[data-entry]")) await new Promise(requestAnimationFrame);
      return performance.now() - began;
    });
    say("Open the view", ms(opening));

    const scroll = async (where: string, by: number) => {
      const before = await busy();
      const frames = await scroller(page).evaluate(flick, by);
      say(`Main thread's work in a frame ${where}`, ms(((await busy()) - before) / frames.length));
      say(
        `Frames ${where}: median, 95%, worst`,
        [0.5, 0.95, 1].map((q) => ms(quantile(frames, q))).join(", "),
      );
      say(`Elements in the page ${where}`, String(await page.locator("*").count()));
    };
    await scroll("from the top", 100);
    await scroller(page).evaluate(async (list) => {
      while (!list.querySelector('[data-entry="1"]')) {
        list.scrollTo(0, list.scrollHeight);
        await new Promise(requestAnimationFrame);
      }
    });
    await scroll("with all loaded", -100);
    expect(await entries(page).count()).toBeLessThan(50);
  } finally {
    await backend.remove();
  }
});
