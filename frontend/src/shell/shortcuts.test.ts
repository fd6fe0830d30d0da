import { expect, test } from "vitest";
import { shortcutOf } from "./shortcuts";

const ctrl = { ctrlKey: true };

test.each<[string, KeyboardEventInit, string | undefined]>([
  ["Ctrl+K", { ...ctrl, key: "k", code: "KeyK" }, "Mod+K"],
  ["with Caps Lock", { ...ctrl, key: "K", code: "KeyK" }, "Mod+K"],
  ["Dvorak, by letter and not by place", { ...ctrl, key: "t", code: "KeyK" }, undefined],
  ["Russian K", { ...ctrl, key: "л", code: "KeyK" }, "Mod+K"],
  ["Russian comma", { ...ctrl, key: "б", code: "Comma" }, "Mod+,"],
  ["German slash", { ...ctrl, shiftKey: true, key: "/", code: "Digit7" }, "Mod+/"],
  ["French 2", { ...ctrl, key: "é", code: "Digit2" }, "Mod+2"],
  ["F1", { key: "F1", code: "F1" }, "F1"],
  ["a plain letter", { key: "k", code: "KeyK" }, undefined],
  ["Ctrl+Shift+N", { ...ctrl, shiftKey: true, key: "N", code: "KeyN" }, undefined],
  ["AltGr", { ...ctrl, altKey: true, key: "n", code: "KeyN" }, undefined],
  ["an input method's key", { ...ctrl, key: "n", code: "KeyN", isComposing: true }, undefined],
  ["the Windows key", { metaKey: true, key: "k", code: "KeyK" }, undefined],
])("%s", (_, key, keys) => {
  expect(shortcutOf(new KeyboardEvent("keydown", key), false)?.keys).toBe(keys);
});

test("on a Mac, Command is the modifier and Control is left to the text box", () => {
  const press = (held: KeyboardEventInit) =>
    shortcutOf(new KeyboardEvent("keydown", { key: "k", ...held }), true);
  expect(press({ metaKey: true })?.keys).toBe("Mod+K");
  expect(press(ctrl)).toBeUndefined();
});
