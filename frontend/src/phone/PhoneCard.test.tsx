import { render, screen, waitFor } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test, vi } from "vitest";
import type { Action, Card } from "../api/types";
import { aCard } from "../testing/records";
import { PhoneCard } from "./PhoneCard";

const action = (digest: string): Action => ({ tool: "click", effect: "send", digest });

function show(some: Partial<Card>) {
  const card = aCard({ title: "Send it", site: "", ...some });
  const ask = vi.fn(async () => {});
  const at = (place: number) => <PhoneCard card={card} place={place} online ask={ask} />;
  const { rerender } = render(at(1));
  return { ask, moveUp: () => rerender(at(0)) };
}

const button = (name: string) => screen.getByRole("button", { name });
const armed = (name: string) => waitFor(() => expect(button(name)).toBeEnabled(), { timeout: 10_000 });

test("a card that takes another's place cannot be approved at once", async () => {
  const { ask, moveUp } = show({ actions: [action("a"), action("b")], sentences: ["Type it", "Press it"] });
  await armed("Approve");
  await userEvent.click(screen.getByRole("checkbox", { name: "Press it" }));
  moveUp();
  expect(button("Approve 1 of 2")).toBeDisabled();
  await armed("Approve 1 of 2");
  await userEvent.click(button("Approve 1 of 2"));
  expect(ask.mock.calls).toEqual([
    [{ type: "answer", id: "c1", answer: { answer: "approve", without: [1] } }],
  ]);
});

test("several questions are one form, which keeps its answers when the computer refuses them", async () => {
  const details = [
    { question: "Plan?", options: ["Free", "Team"] },
    { question: "Name?" },
    { question: "Note?" },
  ];
  const { ask } = show({ kind: "question", details });
  ask.mockRejectedValueOnce(new Error("Shorten it."));
  await userEvent.click(button("Team"));
  await userEvent.type(screen.getByRole("textbox", { name: "Name?" }), " Sam ");
  await armed("Reply");
  await userEvent.click(button("Reply"));
  expect(ask).toHaveBeenCalledWith({
    type: "answer",
    id: "c1",
    answer: { answer: "reply", replies: ["Team", "Sam", ""] },
  });
  expect(await screen.findByRole("alert")).toHaveTextContent("Shorten it.");
  expect(screen.getByRole("textbox", { name: "Name?" })).toHaveValue(" Sam ");
});
