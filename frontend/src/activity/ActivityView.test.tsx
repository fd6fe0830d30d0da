import { screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test, vi } from "vitest";
import { refuse, serve, show } from "../testing/harness";
import { ActivityView } from "./ActivityView";

const nothing = { lines: [], more: false, head: 0 };

function activity(routes: Parameters<typeof serve>[0]) {
  const writes = serve({
    "GET /ui/about": () => ({ vault: "keychain" }),
    "GET /ui/activity": () => nothing,
    ...routes,
  });
  show(<ActivityView />);
  return writes;
}

const press = async (name: string) => userEvent.click(await screen.findByRole("button", { name }));

test("a trail that cannot be read can be tried again", async () => {
  const replies = [refuse(500, "The disk is full."), nothing];
  activity({ "GET /ui/activity": () => replies.shift() });
  expect(await screen.findByRole("alert")).toHaveTextContent("The disk is full.");
  await press("Try again");
  expect(await screen.findByText("Nothing has happened yet")).toBeVisible();
});

test("a broken trail is an alert, with the problem and the notes", async () => {
  const report = {
    ok: false,
    entries: 2,
    problem: "Entry 3 was changed.",
    notes: ["Entries 1 to 2 are unkeyed."],
  };
  activity({ "POST /ui/trail/verify": () => report });
  await press("Verify");
  expect(await screen.findByRole("alert")).toHaveTextContent(
    /broken.*Entry 3 was changed.*1 to 2 are unkeyed/,
  );
});

test("the native window exports through a dialog", async () => {
  vi.stubGlobal("runtime", {});
  activity({ "POST /native/save-trail": () => ({ path: "/home/sam/trail.jsonl" }) });
  await press("Export");
  expect(await screen.findByText("/home/sam/trail.jsonl")).toBeVisible();
});

test("a new passphrase that was mistyped is not set", async () => {
  const writes = activity({ "GET /ui/about": () => ({ vault: "none" }) });
  await press("Set a passphrase…");
  await userEvent.type(await screen.findByLabelText("New passphrase"), "correct horse");
  await userEvent.type(screen.getByLabelText("Repeat it"), "correct house{Enter}");
  expect(await screen.findByRole("alert")).toHaveTextContent("The two passphrases differ.");
  expect(writes).toEqual([]);
});
