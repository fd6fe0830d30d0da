import { type ComponentType, Fragment, type ReactNode, useState } from "react";
import { Button } from "react-aria-components";
import { count } from "./format";
import { handle } from "./handles";

/** Words from a page, a model or the user. They wrap, and cannot reorder the words around them. */
export function Text({ children }: { children?: string }) {
  return <bdi className="wrap-anywhere whitespace-pre-wrap">{children}</bdi>;
}

/** Text in which the pattern's one group is set apart. */
function setApart(text: string, pattern: RegExp, wrap: (found: string) => ReactNode) {
  return (
    <bdi className="wrap-anywhere whitespace-pre-wrap">
      {text.split(pattern).map((part, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the parts have no identity but their place
        <Fragment key={index}>{index % 2 ? wrap(part) : part}</Fragment>
      ))}
    </bdi>
  );
}

/** A sentence of the backend's, which puts commands between backticks. */
export function Sentence({ children = "" }: { children?: string }) {
  return setApart(children, /`([^`\n]+)`/, (command) => (
    <code className="rounded-sm bg-sunken px-1 py-px font-mono text-[0.92em]">{command}</code>
  ));
}

/** A goal, in which a handle stands for each secret that the user wrote. */
export function GoalText({ children = "" }: { children?: string }) {
  return setApart(children, handle, () => (
    <span role="img" aria-label="a secret" title="Errand keeps this from the model, and stores it nowhere">
      ••••••••
    </span>
  ));
}

const spelt = /(‹(?:U\+[0-9A-F]+|\d+ (?:invisible characters|stacked marks|blank lines|spaces))›)/;

/** Text on a card, in which what is spelt out looks different from what is written. */
export function CardText({ children = "" }: { children?: string }) {
  return setApart(reveal(children), spelt, (mark) => (
    <bdi
      dir="ltr"
      title="This stands for something that would not show as it is"
      className="whitespace-nowrap rounded-sm bg-caution-soft px-0.5 font-normal text-caution text-xs"
    >
      {mark}
    </bdi>
  ));
}

// Characters that reorder text or hide in it. Joiners and direction marks are
// left alone, because ordinary writing needs them.
const unseen = /[\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** Spells out the characters with which text could look like something that it is not. */
export function reveal(text: string): string {
  return text.replace(unseen, (char) => `‹U+${char.codePointAt(0)?.toString(16).toUpperCase()}›`);
}

/** As much of a text as fits `limit` characters, and a line for each 50 of them. */
export function startOf(text: string, limit = 200): string {
  return [...text]
    .slice(0, limit)
    .join("")
    .split("\n", Math.ceil(limit / 50))
    .join("\n");
}

interface LongProps {
  children: string;
  limit?: number;
  as?: ComponentType<{ children: string }>;
}

/** Text that is cut short, and says so, when it would crowd out its neighbours. */
export function LongText({ children, limit, as: Words = Text }: LongProps) {
  const [whole, setWhole] = useState(false);
  const start = startOf(children, limit);
  if (start === children) return <Words>{children}</Words>;
  return (
    <>
      <Words>{whole ? children : `${start}…`}</Words>{" "}
      <Button
        aria-expanded={whole}
        onPress={() => setWhole(!whole)}
        className="whitespace-nowrap rounded-sm font-medium text-accent text-xs hover:underline"
      >
        {whole ? "Show less" : `Show all ${count([...children].length, "character")}`}
      </Button>
    </>
  );
}
