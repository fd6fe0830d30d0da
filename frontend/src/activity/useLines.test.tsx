import { act, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import { refuse, serve, show } from "../testing/harness";
import type { Filter } from "./filter";
import { linesPerPage, useLines } from "./useLines";

function Probe({ filter, into }: { filter: Filter; into: object }) {
  Object.assign(into, useLines(filter));
  return null;
}

/** A list on a trail of 100,000 entries, ten to a run. */
async function open(filter: Filter = {}) {
  const trail = { head: 100_000, erased: [] as string[], requests: 0, failing: false };
  serve({
    "GET /ui/activity": (request) => {
      trail.requests++;
      if (trail.failing) return refuse(500, "The disk is gone.");
      const top = Number(new URL(request.url).searchParams.get("before") ?? trail.head + 1) - 1;
      const lines = Array.from({ length: linesPerPage }, (_, i) => top - i).map((seq) => ({
        seq,
        run: `run${Math.floor(seq / 10)}`,
        kind: "step",
        title: `No. ${seq}`,
      }));
      return { lines, more: true, head: trail.head, erased: trail.erased };
    },
  });
  const list = {} as ReturnType<typeof useLines>;
  const { client } = show(<Probe filter={filter} into={list} />);
  await waitFor(() => expect(list.lines).toHaveLength(linesPerPage));
  for (let i = 0; i < 4; i++) await act(() => list.earlier.load());
  await waitFor(() => expect(list.lines).toHaveLength(1000));
  trail.requests = 0;
  return { trail, list, change: () => act(() => client.invalidateQueries()) };
}

test.each([
  [3, 1],
  [450, 3],
])("%i new entries cost %i requests, and leave no gap", async (added, requests) => {
  const { trail, list, change } = await open();
  trail.head += added;
  await change();
  const all = Array.from({ length: 1000 + added }, (_, i) => trail.head - i);
  await waitFor(() => expect(list.lines?.map(({ seq }) => seq)).toEqual(all));
  expect(trail.requests).toBe(requests);
});

test.each([
  [{}, Array(10).fill("")],
  [{ site: "shop.example" }, []],
])("a deleted run leaves pages that were loaded long ago, under %o", async (filter, titles) => {
  const { trail, list, change } = await open(filter);
  trail.erased = ["run9920"];
  await change();
  trail.erased = [];
  await change();
  await waitFor(() =>
    expect(list.lines?.filter(({ run }) => run === "run9920").map(({ title }) => title)).toEqual(titles),
  );
});

test("a page that fails loses nothing, and can be asked for again", async () => {
  const { trail, list } = await open();
  trail.failing = true;
  await act(() => list.earlier.load());
  await waitFor(() => expect(list.earlier.error?.message).toBe("The disk is gone."));
  trail.failing = false;
  await act(() => list.earlier.load());
  await waitFor(() => expect(list.lines).toHaveLength(1200));
});
