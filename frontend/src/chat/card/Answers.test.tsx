import { screen, waitFor, within } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { describe, expect, test } from "vitest";
import type { Card, CardAnswer, Value } from "../../api/types";
import { show } from "../../testing/harness";
import { aCard } from "../../testing/records";
import { CardView } from "./CardView";

function raise(change: Partial<Card>) {
  const answers: CardAnswer[] = [];
  show(<CardView card={aCard(change)} onAnswer={(answer) => answers.push(answer)} />);
  return answers;
}

const button = (name: string) => screen.getByRole("button", { name });
const box = (name: string) => screen.getByRole("textbox", { name });

describe("a correction", () => {
  const fields: Value[] = [
    { label: "Total", value: "€9", origin: "page", field: "order" },
    { label: "Name", value: "Pat", origin: "planner" },
    { label: "Note", value: "Hi", origin: "planner" },
    { label: "Code", value: "X1", origin: "page" },
    { label: "PIN", value: "••••", origin: "goal", secret: "SECRET_01" },
  ];
  const card: Partial<Card> = { fields, correctable: [1, 2, 4], offers: ["always"] };

  test("names its field by place, and leaves out a value that was opened but not changed", async () => {
    const answers = raise(card);
    expect(screen.queryByRole("button", { name: "Correct Code" })).toBeNull();
    await userEvent.click(button("Correct Note"));
    await userEvent.keyboard("{Enter}");
    expect(button("Update")).toBeDisabled();
    await userEvent.click(button("Correct Name"));
    await userEvent.keyboard("Zoë Müller{Enter}");
    expect(answers).toEqual([{ answer: "correct", corrections: [{ field: 1, value: "Zoë Müller" }] }]);
  });

  test("takes away every way to approve the old value, until it is cancelled", async () => {
    const answers = raise(card);
    await waitFor(() => expect(button("Approve")).toBeEnabled());
    await userEvent.click(button("Correct Name"));
    expect(screen.queryByRole("button", { name: /Approve|allow/ })).toBeNull();
    await userEvent.keyboard("Sam{Escape}");
    expect(button("Correct Name")).toHaveFocus();
    expect(screen.getByText("Pat")).toBeVisible();
    expect(answers).toEqual([]);
  });

  test("can empty a field, and starts a secret from nothing", async () => {
    const answers = raise(card);
    await userEvent.click(button("Correct PIN"));
    expect(box("PIN")).toHaveValue("");
    await userEvent.click(button("Correct Note"));
    await userEvent.clear(box("Note"));
    await userEvent.click(button("Update"));
    expect(answers).toEqual([{ answer: "correct", corrections: [{ field: 2, value: "" }] }]);
  });

  test("finds its field on a card of several Actions", async () => {
    const action = { tool: "fill", effect: "send", digest: "d" } as const;
    const answers = raise({ ...card, actions: [action, { ...action, values: structuredClone(fields) }] });
    await userEvent.click(button("Correct Note"));
    await userEvent.keyboard("Bye{Enter}");
    expect(answers).toEqual([{ answer: "correct", corrections: [{ field: 2, value: "Bye" }] }]);
  });
});

describe("a form of questions", () => {
  const details = [
    { question: "Name?" },
    { question: "Plan?", options: ["Free", "Team"] },
    { question: "Note?" },
  ];

  test("has a reply for each, from an option or in words, and Enter sends only from the last", async () => {
    const answers = raise({ kind: "question", details });
    expect(button("Reply")).toBeDisabled();
    await userEvent.keyboard(" Sam {Enter}");
    expect(box("Plan?")).toHaveFocus();
    await userEvent.click(button("Team"));
    expect(button("Team")).toHaveAttribute("aria-pressed", "true");
    expect(answers).toEqual([]);
    await userEvent.type(box("Note?"), "{Enter}");
    expect(answers).toEqual([{ answer: "reply", replies: ["Sam", "Team", ""] }]);
  });

  test.each([
    ["1. Name?\n2. Plan? Note?", "Errand has 3 questions"],
    ["Friday is full. Name? Plan? Note?", "Friday is full. Name? Plan? Note?"],
  ])("whose title is %j is headed %j", (title, heading) => {
    raise({ kind: "question", title, details });
    expect(screen.getByRole("heading").textContent).toBe(heading);
  });

  test("finds an option in a long list by typing", async () => {
    const options = Array.from({ length: 200 }, (_, n) => `Land ${n}`);
    const answers = raise({ kind: "question", details: [{ question: "Country?", options }] });
    const offered = () => within(screen.getByRole("toolbar")).getAllByRole("button");
    expect(offered()).toHaveLength(11);
    await userEvent.keyboard("d 177");
    expect(offered().map((one) => one.textContent)).toEqual(["Land 177", "Show all 200"]);
    await userEvent.click(button("Land 177"));
    await userEvent.click(button("Reply"));
    expect(answers).toEqual([{ answer: "reply", replies: ["Land 177"] }]);
  });
});
