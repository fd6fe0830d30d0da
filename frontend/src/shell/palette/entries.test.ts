import { expect, test } from "vitest";
import { entries, found } from "./entries";

function names(text: string, paused = false) {
  const all = entries(paused, { onPause() {}, onTheme() {} });
  return found(all, text).flatMap(([, listed]) => listed.map(({ name }) => name));
}

test.each([
  ["settings", "Settings"],
  ["  DARK ", "Dark theme"],
  ["dark mode", "Dark theme"],
  ["engine sea", "Search engine"],
  ["mödel", "Model"],
  ["preferences", "Settings"],
  ["read-only", "Read only"],
])("%j finds %s first", (text, name) => expect(names(text)[0]).toBe(name));

test.each(["approve", "deny", ".*", "(", "🙂"])("%j finds nothing", (text) =>
  expect(names(text)).toEqual([]),
);

test("it offers to pause or to go on, never both", () => {
  expect(names("")).toContain("Pause all");
  expect(names("")).not.toContain("Go on");
  expect(names("", true)).toContain("Go on");
  expect(names("", true)).not.toContain("Pause all");
});
