import { act, fireEvent, screen, waitFor } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test, vi } from "vitest";
import type { Card } from "../../api/types";
import { refuse, serve, show } from "../../testing/harness";
import { aCard } from "../../testing/records";
import { timeLeft } from "./Expiry";
import { armingMs } from "./useArming";
import { WaitingCard } from "./WaitingCard";

function raise(change: Partial<Card> = {}, reply: () => unknown = aCard) {
  const writes = serve({ "POST /v1/cards/c1/answer": reply });
  return { writes, ...show(<WaitingCard card={aCard(change)} onAnswered={() => {}} />) };
}

const button = (name: string | RegExp) => screen.getByRole("button", { name });

test("a click or an Enter does not approve a card that has just appeared", async () => {
  vi.useFakeTimers();
  const { writes } = raise();
  fireEvent.click(button("Approve"));
  await act(() => vi.advanceTimersByTimeAsync(armingMs));
  expect(button("Approve")).toBeEnabled();
  expect(document.body).toHaveFocus();
  expect(writes).toEqual([]);
});

test("the second half of a double click that began elsewhere does not approve", async () => {
  const { writes } = raise();
  await waitFor(() => expect(button("Approve")).toBeEnabled());
  await userEvent.pointer([
    { keys: "[MouseLeft]", target: screen.getByRole("heading") },
    { keys: "[MouseLeft]", target: button("Approve") },
  ]);
  await userEvent.click(button("Deny"));
  await expect.poll(() => writes).toMatchObject([{ body: { answer: "deny" } }]);
});

test("a double click answers once", async () => {
  const { writes } = raise();
  await waitFor(() => expect(button("Approve")).toBeEnabled());
  await userEvent.dblClick(button("Approve"));
  await expect.poll(() => writes.map(({ body }) => body)).toEqual([{ answer: "approve", surface: "window" }]);
  expect(button("Deny")).toBeDisabled();
});

test("only the values that the user did not give are marked", () => {
  raise({
    fields: [
      { label: "Name", value: "Sam", origin: "goal" },
      { label: "Day", value: "Friday", origin: "answer" },
      { label: "Code", value: "X1", origin: "page", host: "other.example" },
      { label: "Note", value: "Hello", origin: "planner" },
    ],
  });
  expect(screen.getAllByRole("definition").map((row) => row.textContent)).toEqual([
    "Sam",
    "Friday",
    "X1From other.example",
    "HelloWritten by the model",
  ]);
});

test("destination and grants show at once, and hidden values when unfolded", async () => {
  const values = [{ label: "ref", value: "spring-sale", origin: "page", hidden: true } as const];
  raise({
    grants: ["pay.example"],
    actions: [{ tool: "fill", effect: "send", digest: "d", destination: "https://pay.example/go", values }],
  });
  expect(screen.getByRole("region")).toHaveTextContent("Goes to https://pay.example/go");
  expect(screen.getByRole("region")).toHaveTextContent("Lets this run read and type on pay.example");
  expect(screen.queryByText("spring-sale")).toBeNull();
  await userEvent.click(button("Details and 1 hidden value"));
  expect(screen.getByText("spring-sale")).toBeVisible();
});

test("a page's words stay text, and cannot hide or turn around", () => {
  const { container } = raise({
    title: '<a href="https://other.example">Safe</a>',
    fields: [{ label: "File", value: "a\u202etxt.exe\u{e0041}", origin: "goal" }],
  });
  expect(container.querySelector("a")).toBeNull();
  expect(screen.getByRole("definition")).toHaveTextContent("a‹U+202E›txt.exe‹U+E0041›");
});

test.each([
  ["long", `${"x".repeat(3000)}end`],
  ["tall", `${"x\n".repeat(40)}end`],
])("a %s value is cut short, and says so", async (_, value) => {
  raise({ fields: [{ label: "Note", value, origin: "goal" }] });
  expect(screen.getByRole("definition")).not.toHaveTextContent("end");
  await userEvent.click(button(/^Show all [\d,]+ characters/));
  expect(screen.getByRole("definition")).toHaveTextContent("end");
});

test("a question takes the focus, ignores an empty reply, and keeps one that fails", async () => {
  const { writes } = raise({ kind: "question", title: "Which day?" }, () =>
    refuse(409, "That card has expired."),
  );
  await userEvent.keyboard("{Enter}Friday{Enter}");
  expect(await screen.findByRole("alert")).toHaveTextContent("That card has expired.");
  expect(writes.map(({ body }) => body)).toEqual([{ answer: "reply", text: "Friday", surface: "window" }]);
  expect(screen.getByRole("textbox")).toHaveValue("Friday");
});

test("a question leaves the focus with a goal that is being written", () => {
  show(<textarea aria-label="Goal" defaultValue="Book a" />);
  screen.getByLabelText("Goal").focus();
  raise({ kind: "question" });
  expect(screen.getByLabelText("Goal")).toHaveFocus();
});

test.each([
  ["Stop here", "deny"],
  ["Go on", "approve"],
])("%s answers a run at its limit with %s", async (name, answer) => {
  const { writes } = raise({ kind: "go-on" });
  await waitFor(() => expect(button(name)).toBeEnabled());
  await userEvent.click(button(name));
  await expect.poll(() => writes).toMatchObject([{ body: { answer } }]);
});

test.each([
  [-1, "Expiring"],
  [42_000, "Expires in 42 s"],
  [599_000, "Expires in 10 min"],
  [86_400_000, "Expires in 24 h"],
])("%i ms left reads as %s", (ms, words) => {
  expect(timeLeft(ms)).toBe(words);
});

test("a held Enter does not approve", async () => {
  const { writes } = raise();
  await waitFor(() => expect(button("Approve")).toBeEnabled());
  act(() => button("Approve").focus());
  // What is not prevented, the browser turns into a click.
  expect(fireEvent.keyDown(button("Approve"), { key: "Enter", repeat: true })).toBe(false);
  fireEvent.keyUp(button("Approve"), { key: "Enter" });
  await userEvent.click(button("Deny"));
  await expect.poll(() => writes).toMatchObject([{ body: { answer: "deny" } }]);
});

test("a card is dead again when its window comes back into view", async () => {
  raise();
  await waitFor(() => expect(button("Approve")).toBeEnabled());
  fireEvent(document, new Event("visibilitychange"));
  expect(button("Approve")).toBeDisabled();
});

test("a card that has just moved takes no click", async () => {
  const observers: (() => void)[] = [];
  vi.stubGlobal(
    "ResizeObserver",
    class {
      constructor(report: () => void) {
        observers.push(report);
      }
      observe() {}
      disconnect() {}
    },
  );
  vi.useFakeTimers();
  const { writes } = raise();
  await act(() => vi.advanceTimersByTimeAsync(armingMs));
  const moved = vi.spyOn(Element.prototype, "getBoundingClientRect");
  moved.mockReturnValue({ top: 80, right: 0 } as DOMRect);
  act(() => {
    for (const report of observers) report();
  });
  moved.mockRestore();
  fireEvent.click(button("Approve"));
  await act(() => vi.advanceTimersByTimeAsync(armingMs));
  expect(writes).toEqual([]);
  fireEvent.click(button("Approve"));
  await act(() => vi.advanceTimersByTimeAsync(1));
  vi.useRealTimers();
  await expect.poll(() => writes).toMatchObject([{ body: { answer: "approve" } }]);
});
