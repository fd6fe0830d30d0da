import { act, render, screen, waitFor } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { aCard } from "../testing/records";
import { Connection, type Paired } from "./connection";
import { PhoneApp } from "./PhoneApp";

test("a phone whose answer came second is told so after the card has gone", async () => {
  const card = aCard({ title: "Send it", site: "" });
  const state: Paired = {
    stage: "paired",
    online: true,
    secure: false,
    forgetful: false,
    cards: [{ card }],
    runs: [],
  };
  const connection = new Connection();
  connection.state = state;
  connection.ask = () => Promise.reject(new Error("That card is no longer waiting. Approved."));
  const { rerender } = render(<PhoneApp connection={connection} />);
  const deny = screen.getByRole("button", { name: "Deny" });
  await waitFor(() => expect(deny).toBeEnabled(), { timeout: 10_000 });
  await userEvent.click(deny);

  connection.state = { ...state, cards: [] };
  await act(async () => rerender(<PhoneApp connection={connection} />));
  expect(deny).not.toBeInTheDocument();
  expect(screen.getByText("That card is no longer waiting. Approved.")).toBeVisible();
});
