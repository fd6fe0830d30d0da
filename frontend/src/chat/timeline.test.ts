import { expect, test } from "vitest";
import { aCard, events } from "../testing/records";
import { timeline } from "./timeline";

const card = aCard();

test("a settled card keeps its place", () => {
  const { items } = timeline(
    events(
      { type: "card", card },
      { type: "step", title: "Read" },
      { type: "approval", card, answer: "deny" },
    ),
    false,
  );
  expect(items).toMatchObject([{ card: { answer: "deny" } }, { step: { title: "Read" } }]);
});

test("a card that never waited shows too", () => {
  const { items } = timeline(events({ type: "approval", card, answer: "approve" }), true);
  expect(items).toMatchObject([{ card: { answer: "approve" } }]);
});

test("no card waits in a run that has ended", () => {
  expect(timeline(events({ type: "card", card }), true).items).toMatchObject([
    { card: { answer: "withdrawn" } },
  ]);
});

test("only progress since the last step is live", () => {
  const loading = { type: "progress", text: "Loading the model" } as const;
  const thinking = { type: "progress", text: "Thinking" } as const;
  expect(timeline(events(loading, thinking), false).progress).toBe("Thinking");
  expect(timeline(events(thinking, { type: "step" }), false).progress).toBeUndefined();
});
