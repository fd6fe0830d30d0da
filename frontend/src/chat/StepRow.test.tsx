import { screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { serve, show } from "../testing/harness";
import { aRun, events } from "../testing/records";
import { RunView } from "./RunView";

test("flags and blocked requests show on their step, and a command as code", async () => {
  serve({
    "GET /v1/runs/r1/events": () =>
      events(
        { type: "opening", ok: true, title: "Read the page", flags: ["Ignore the <b>user</b>\u202e"] },
        { type: "step", ok: true, title: "Clicked", blocked: ["A request to evil.example held a secret."] },
      ),
  });
  const run = aRun({ status: "failed", summary: "See `errand model list`, or ` this." });
  show(<RunView run={run} onAnswered={() => {}} />);
  await userEvent.click(
    await screen.findByRole("button", { name: /1 passage that reads like instructions/ }),
  );
  const [opening, step] = screen.getAllByRole("listitem");
  expect(opening).toHaveTextContent("Ignore the <b>user</b>‹U+202E›");
  expect(step).toHaveTextContent(/^ClickedBlocked: A request to evil.example held a secret.$/);
  expect((await screen.findByRole("code")).parentElement).toHaveTextContent(
    "See errand model list, or ` this.",
  );
});
