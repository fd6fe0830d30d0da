import { useState } from "react";
import { Button } from "react-aria-components";
import { count } from "./format";

/** Words from a page, a model or the user. They wrap, and cannot reorder the words around them. */
export function Text({ children }: { children?: string }) {
  return <bdi className="wrap-anywhere whitespace-pre-wrap">{children}</bdi>;
}

// Characters that reorder text or hide in it. Joiners and direction marks are
// left alone, because ordinary writing needs them.
const unseen = /[\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** Spells out the characters with which text could look like something that it is not. */
export function reveal(text: string): string {
  return text.replace(unseen, (char) => `‹U+${char.codePointAt(0)?.toString(16).toUpperCase()}›`);
}

/** Text that is cut short, and says so, when it would crowd out its neighbours. */
export function LongText({ children, limit = 200 }: { children: string; limit?: number }) {
  const [whole, setWhole] = useState(false);
  const chars = [...children];
  const start = chars
    .slice(0, limit)
    .join("")
    .split("\n", Math.ceil(limit / 50))
    .join("\n");
  if (start === children) return <Text>{children}</Text>;
  return (
    <>
      <Text>{whole ? children : `${start}…`}</Text>{" "}
      <Button
        aria-expanded={whole}
        onPress={() => setWhole(!whole)}
        className="whitespace-nowrap rounded-sm font-medium text-accent text-xs hover:underline"
      >
        {whole ? "Show less" : `Show all ${count(chars.length, "character")}`}
      </Button>
    </>
  );
}
