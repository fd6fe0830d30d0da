import { QueryObserver } from "@tanstack/react-query";
import { screen } from "@testing-library/react";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { serve, show } from "../testing/harness";
import { newRefresher, useChanges } from "./changes";
import { newQueryClient } from "./queries";

describe("refreshing", () => {
  beforeEach(() => void vi.useFakeTimers());

  /** Watches a number through queries that read it at once and answer after a delay. */
  function watch(...delays: number[]) {
    const client = newQueryClient();
    const world = { value: 0, reads: 0 };
    const observers = delays.map((delay) => {
      const queryFn = () => {
        world.reads++;
        const { value } = world;
        return new Promise((resolve) => setTimeout(resolve, delay, value));
      };
      const observer = new QueryObserver(client, { queryKey: [delay], queryFn });
      observer.subscribe(() => {});
      return observer;
    });
    const refresh = newRefresher(client);
    const change = () => {
      world.value++;
      refresh();
    };
    return { world, change, seen: () => observers.map((observer) => observer.getCurrentResult().data) };
  }

  test("a stream of changes neither starves nor floods a query", async () => {
    const { world, change, seen } = watch(100);
    for (let i = 0; i < 200; i++) {
      change();
      await vi.advanceTimersByTimeAsync(5);
    }
    expect(seen()[0]).toBeGreaterThan(140);
    await vi.runAllTimersAsync();
    expect(seen()).toEqual([200]);
    expect(world.reads).toBeLessThan(12);
  });

  test("a change during the first fetch is not missed", async () => {
    const { change, seen } = watch(100);
    change();
    await vi.runAllTimersAsync();
    expect(seen()).toEqual([1]);
  });

  test("a slow query holds up no other", async () => {
    const { change, seen } = watch(10, 5000);
    for (let i = 0; i < 3; i++) {
      change();
      await vi.advanceTimersByTimeAsync(200);
    }
    expect(seen()).toEqual([3, undefined]);
  });
});

const Connection = () => <p>{useChanges()?.message ?? "Connected"}</p>;

describe("the connection", () => {
  test("is reported lost, and then found again in a backend that counts from the start", async () => {
    const replies = [() => ({ revision: 7 }), () => Promise.reject(new TypeError()), () => ({ revision: 0 })];
    const asked: unknown[] = [];
    serve({
      "GET /ui/changes": (request) => {
        asked.push(new URL(request.url).searchParams.get("after"));
        return replies.shift()?.() ?? new Promise(() => {});
      },
    });
    show(<Connection />);
    await screen.findByText(/Errand is not answering/);
    await screen.findByText("Connected");
    await expect.poll(() => asked).toEqual(["-1", "7", "-1", "0"]);
  });

  test("says to open the printed address again after a 401", async () => {
    serve({ "GET /ui/changes": () => new Response("no token", { status: 401 }) });
    show(<Connection />);
    expect(await screen.findByText(/Open the address that .* printed again/)).toBeVisible();
  });
});
