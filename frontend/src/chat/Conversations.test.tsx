import { act, screen, waitFor, within } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { describe, expect, test } from "vitest";
import type { Card, Run } from "../api/types";
import { sendCommand } from "../shell/commands";
import { refuse } from "../testing/harness";
import { aCard, aRun, events } from "../testing/records";
import type { Summary } from "./queries";
import { box, chat } from "./testChat";

const button = (name: string | RegExp) => screen.findByRole("button", { name });
const theCard = () => screen.findByRole("region", { name: "Send the form on shop.example" });
const of = (...runs: Run[]) => ({ "GET /ui/conversations/r1": () => runs });
const waits = (card = aCard()) => ({
  ...of(aRun({ status: "waiting" })),
  "GET /v1/runs/r1/events": () => events({ type: "card", card }),
});

describe("a goal", () => {
  test("follows the last run, and names no tab", async () => {
    const { writes } = chat(of(aRun(), aRun({ id: "r2" })), "chat/run/r1");
    await screen.findAllByRole("article");
    await userEvent.keyboard("The same for Friday{Enter}");
    await expect
      .poll(writes)
      .toEqual([{ route: "POST /v1/runs", body: { goal: "The same for Friday", follows: "r2" } }]);
  });

  test("waits for a run under way, or moves to a new conversation", async () => {
    const { writes } = chat(of(aRun({ status: "running" })), "chat/run/r1");
    await screen.findByRole("article");
    await userEvent.keyboard("Buy tea{Enter}");
    await userEvent.click(await button("Move to a new conversation"));
    await button(/Working on Basket/);
    expect(writes()).toEqual([]);
    await userEvent.keyboard("{Enter}");
    await expect.poll(writes).toEqual([{ route: "POST /v1/runs", body: { goal: "Buy tea", tabId: 4 } }]);
  });

  test("does not follow a client's run, which is not run again either", async () => {
    const from = { client: "Cursor", profile: "Work" };
    const { writes } = chat(of(aRun({ ...from, source: "client" })), "chat/run/r1");
    expect(await screen.findByRole("article")).toHaveTextContent("MCP client Cursor");
    expect(screen.queryByRole("button", { name: "Run again" })).toBeNull();
    await button(/Working on Basket/);
    await userEvent.keyboard("Go{Enter}");
    await expect.poll(writes).toEqual([{ route: "POST /v1/runs", body: { goal: "Go", tabId: 4 } }]);
  });

  test("with a secret in it is run again only by the user", async () => {
    const { writes } = chat(of(aRun({ goal: "Log in with SECRET_01 now" })), "chat/run/r1");
    await userEvent.click(await button("Run again"));
    await waitFor(() => expect(box()).toHaveProperty("selectionStart", 12));
    await userEvent.keyboard("hunter2");
    expect(box()).toHaveValue("Log in with hunter2 now");
    expect(writes()).toEqual([]);
  });

  test("that is half written comes back after a reload, and is not lost to an idea", async () => {
    const { drafts } = chat({ "GET /ui/draft": () => ({ text: "Book a" }) });
    await waitFor(() => expect(box()).toHaveValue("Book a"));
    await userEvent.click(await button("Track a parcel"));
    await userEvent.click(await button("Find opening hours"));
    expect(box()).toHaveDisplayValue(/^When is/);
    await userEvent.click(await button("Bring it back"));
    await userEvent.type(box(), " table");
    expect(box()).toHaveValue("Book a table");
    await expect.poll(() => drafts().at(-1)).toEqual({ text: "Book a table" });
  });
});

describe("a card that waits", () => {
  test("is where the window opens, and names its client and profile", async () => {
    const card = aCard({ client: "Cursor", profile: "Work" });
    chat({ ...waits(card), "GET /v1/cards": () => [card] });
    expect(await theCard()).toHaveTextContent(/MCP client Cursor.*browser profile Work/);
  });

  test("draws an idle window once, and not back from a new conversation", async () => {
    let cards: Card[] = [];
    const { refresh } = chat({ ...waits(), "GET /v1/cards": () => cards });
    await button(/Working on Basket/);
    cards = [aCard()];
    await refresh();
    await theCard();
    act(() => sendCommand("new-conversation"));
    await refresh();
    expect(await button(/^A card waits for you elsewhere/)).toBeVisible();
    expect(screen.queryByRole("article")).toBeNull();
  });

  test("is pointed to, and takes nothing away, while a goal is being written", async () => {
    let cards: Card[] = [];
    const { refresh } = chat({ ...waits(), "GET /v1/cards": () => cards });
    await userEvent.keyboard("Book a");
    cards = [aCard()];
    await refresh();
    await userEvent.click(await button(/^A card waits.*Send the form/));
    await theCard();
    expect(box()).toHaveValue("Book a");
  });

  test("keeps a half-written reply while another conversation is open", async () => {
    const card = aCard({ kind: "question" });
    chat({ ...waits(card), "GET /v1/cards": () => [card] });
    await userEvent.type(await screen.findByRole("textbox", { name: "Your answer" }), "Fri");
    act(() => sendCommand("new-conversation"));
    await userEvent.click(await button(/^A card waits/));
    expect(await screen.findByRole("textbox", { name: "Your answer" })).toHaveValue("Fri");
  });
});

test("a long conversation draws its last runs, and earlier ones on request", async () => {
  chat(
    of(...Array.from({ length: 500 }, (_, n) => aRun({ id: `n${n}`, goal: `Goal ${n}` }))),
    "chat/conversation/r1",
  );
  expect(await screen.findAllByRole("article")).toHaveLength(10);
  await userEvent.click(screen.getByText("Show earlier runs"));
  expect(screen.getAllByRole("article")[0]).toHaveAccessibleName("Goal 480");
});

test("a deleted conversation says so", async () => {
  chat({}, "chat/run/gone");
  await userEvent.click(await button("Start a new one"));
  expect(screen.getByText("What needs doing?")).toBeVisible();
});

describe("the history", () => {
  const summary = (seq: number): Summary => ({
    id: `r${seq}`,
    seq,
    title: `Errand ${seq}`,
    runs: 1,
    status: "done",
    source: "chat",
    time: "2026-03-02T10:00:00Z",
  });

  test("is read a page at a time", async () => {
    const all = Array.from({ length: 45 }, (_, n) => summary(45 - n));
    chat({
      "GET /ui/conversations": ({ url }) => {
        const { before = 99, limit } = Object.fromEntries(new URL(url).searchParams);
        return all.filter(({ seq }) => seq < Number(before)).slice(0, Number(limit));
      },
    });
    await userEvent.click(await screen.findByText("Show earlier ones"));
    await userEvent.click(await screen.findByText("Errand 1"));
    expect(await screen.findByRole("article")).toHaveAccessibleName("Sign up");
  });

  test("says why a conversation cannot be deleted", async () => {
    chat({
      "GET /ui/conversations": () => [summary(1)],
      "DELETE /ui/conversations/r1": () => refuse(409, "Stop it first."),
    });
    await userEvent.click(await button("Delete this conversation"));
    const dialog = within(screen.getByRole("alertdialog"));
    await userEvent.click(dialog.getByRole("button", { name: "Delete" }));
    expect(await dialog.findByRole("alert")).toHaveTextContent("Stop it first.");
  });
});
