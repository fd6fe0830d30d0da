import { screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test, vi } from "vitest";
import { refuse, serve, show } from "../testing/harness";
import { HelpView } from "./HelpView";

const press = async (name: string) => userEvent.click(await screen.findByRole("button", { name }));
const about = { "GET /ui/about": () => ({ version: "1", home: "/data" }) };

test("checks say what to mend, the worst first", async () => {
  const checks = [
    { name: "Firefox", health: "ok", detail: "It links up." },
    { name: "Model", health: "fail", detail: "None is ready.", fix: "Download one." },
  ];
  const replies = [refuse(500, "The disk is full."), checks];
  serve({ ...about, "GET /ui/doctor": () => replies.shift() });
  show(<HelpView />);
  await press("Run checks");
  expect(await screen.findByRole("alert")).toHaveTextContent("The disk is full.");
  await press("Run checks");
  expect(await screen.findByRole("list", { name: "Checks" })).toHaveTextContent(
    /^Model.*Download one.*Firefox/,
  );
  expect(screen.getByText("Errands cannot run yet: 1 thing to mend.")).toBeVisible();
});

test("the native window is handed the text that was shown", async () => {
  vi.stubGlobal("runtime", {});
  const writes = serve({
    ...about,
    "GET /ui/report": () => ["a report"],
    "POST /native/save-report": () => ({ path: "/home/sam/report.txt" }),
  });
  show(<HelpView />);
  await press("Save a problem report…");
  await screen.findByText('["a report"]');
  await press("Save");
  expect(await screen.findByText("/home/sam/report.txt")).toBeVisible();
  expect(writes).toEqual([{ route: "POST /native/save-report", body: ["a report"] }]);
});
