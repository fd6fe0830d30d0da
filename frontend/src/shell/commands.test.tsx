import { act, render, waitFor } from "@testing-library/react";
import { Activity, useEffect } from "react";
import { expect, test } from "vitest";
import { sendCommand, useOnCommand } from "./commands";
import { goTo, usePlace } from "./place";

const events: string[] = [];
function Chat() {
  useOnCommand("search", () => events.push("search"));
  useEffect(() => void events.push("shown"), []);
  return null;
}
function Window() {
  return (
    <Activity mode={usePlace().view === "chat" ? "visible" : "hidden"}>
      <Chat />
    </Activity>
  );
}

test("a command for Chat brings it up, and arrives once, after its effects", async () => {
  goTo("settings");
  render(<Window />);
  act(() => sendCommand("search"));
  await waitFor(() => expect(events).toEqual(["shown", "search"]));

  goTo("chat", "run", "r1");
  act(() => sendCommand("search"));
  expect(events).toEqual(["shown", "search", "search"]);
  expect(location.hash).toBe("#chat/run/r1");
});
