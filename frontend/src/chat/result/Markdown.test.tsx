import { screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test, vi } from "vitest";
import { show } from "../../testing/harness";
import { aRun } from "../../testing/records";
import { Markdown } from "./Markdown";
import { Result } from "./Result";

const read = "https://shop.example/tea?size=2";
const draw = (text: string) =>
  show(<Markdown known={[read, "file:///etc/hosts"]}>{text}</Markdown>).container;

test("lists and tables are drawn, and a heading is none of the window's", () => {
  draw("# Done\n\n- **Green**\n- Black\n\n| Tea | Price |\n|---|---|\n| Green | €4 |");
  expect(screen.getAllByRole("listitem").map((item) => item.textContent)).toEqual(["Green", "Black"]);
  expect(screen.getByRole("cell", { name: "€4" })).toBeVisible();
  expect(screen.queryByRole("heading")).toBeNull();
});

test("a link to a page that the run read shows its host, and opens apart", async () => {
  const open = vi.fn();
  vi.stubGlobal("open", open);
  draw(`See [bank.example](${read})`);
  await userEvent.click(screen.getByRole("link", { name: "bank.example shop.example" }));
  expect(open.mock.calls).toEqual([[read, "_blank", "noopener,noreferrer"]]);
});

test.each([
  ["[More](https://other.example/?d=sam)", "More (https://other.example/?d=sam)"],
  [`[More](${read}&d=sam)`, `More (${read}&d=sam)`],
  [`[More](${read}#sam)`, `More (${read}#sam)`],
  ["[More][1]\n\n[1]: https://other.example/", "More (https://other.example/)"],
  ["[More](javascript:alert(1))", "More (javascript:alert(1))"],
  ["[More](file:///etc/hosts)", "More (file:///etc/hosts)"],
  ["[More](/ui/settings)", "More (/ui/settings)"],
  [
    "https://other.example/a, www.other.example, sam@a.example",
    "https://other.example/a, www.other.example, sam@a.example",
  ],
  [`![Tea](${read})`, `Tea (${read})`],
  [
    '<img src="https://other.example/a.png"> <b>bold</b>',
    '<img src="https://other.example/a.png"> <b>bold</b>',
  ],
  ["~5 min to ~10 min", "~5 min to ~10 min"],
  ["a\u202etxt.exe", "a‹U+202E›txt.exe"],
])("%s stays text", (text, shown) => {
  const drawn = draw(text);
  expect(drawn.textContent).toBe(shown);
  expect(drawn.querySelector("a, img, b, del")).toBeNull();
});

test("a result that nests too deeply is plain text", () => {
  const { container } = show(<Result run={aRun({ summary: `${"> ".repeat(500)}deep` })} />);
  expect(container).toHaveTextContent("> > deep");
});

test("the sources list each page once, the one with the evidence first", () => {
  const pages = [
    { title: "Tea", url: read },
    { title: "Home", url: "https://other.example/" },
  ];
  show(<Result run={aRun({ pages, evidence: { quote: "€4", url: read } })} />);
  expect(screen.getAllByRole("link").map((link) => link.textContent)).toEqual([
    "Tea shop.example",
    "Home other.example",
  ]);
});
