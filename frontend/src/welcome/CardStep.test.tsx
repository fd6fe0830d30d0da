import { screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { serve, show } from "../testing/harness";
import { CardStep } from "./CardStep";

test("a value corrected on the practice card comes back on a new one, and nothing is sent", async () => {
  const writes = serve({});
  const user = userEvent.setup();
  show(<CardStep />);
  await user.click(screen.getByRole("button", { name: "Correct Topic" }));
  await user.clear(screen.getByRole("textbox"));
  await user.keyboard("<b>Hours</b>{Enter}");

  expect(await screen.findByText(/You corrected it/)).toBeVisible();
  expect(screen.getByText("<b>Hours</b>")).toBeVisible();
  expect(screen.getByText("Sam Lee")).toBeVisible();
  expect(screen.queryByText("General")).toBeNull();
  expect(writes).toEqual([]);
});
