// The names of controls. They follow the W3C's accname rules as far as those agree with what a person
// sees: words that are only for screen readers name an icon, and never outweigh visible ones.
// The libraries for this read `input.labels`, which is quadratic, and cannot enter a closed shadow root.
import type { Clues } from "./clues";
import { referenced, squash } from "./dom";
import type { Labels } from "./labels";
import { isRun, type View } from "./sight/scene";
import type { Sight } from "./sight/sight";

const NAMED_BY_CONTENT = /^(button|link|checkbox|radio|switch|option|menuitem\w*|tab|treeitem|gridcell)$/;

/** Words that are not drawn are cut to this length, or if they are text of the page, left out. */
const LONGEST_UNSEEN = 80;
const LONGEST_ALT = 125;
const LONGEST_TUCKED = 40;
/** How many words an aria-label may add to the visible ones, as "Remove blue mug" does. */
const MOST_ADDED = 4;

/** What one reading of the page knows. */
export interface Reading {
  sight: Sight;
  labels: Labels;
  clues: Clues;
  active: Element | null;
}

export function brief(text: string | null | undefined, most = LONGEST_UNSEEN): string {
  const all = squash(text);
  return all.length > most ? `${all.slice(0, most).toWellFormed()}…` : all;
}

/** What a picture is called is kept short, unless it is drawn in the picture's place. */
export function described(view: View, called: string, sight: Sight): string {
  return called.length > LONGEST_ALT && sight.drawsAlt(view, called)
    ? squash(called)
    : brief(called, LONGEST_ALT);
}

/** "×", "3" and "B" are drawn as icons are, and say as little. */
function isWorded(text: string): boolean {
  return /[a-z]{2}/i.test(text) || /\p{L}\P{L}*\p{L}|\p{Lo}/u.test(text);
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{N}+|[\p{L}\p{M}]+/gu) ?? [];

/** Whether a name that is not drawn says what the visible words do, and little more. */
function agrees(name: string, visible: string): boolean {
  const [said, seen] = [wordsOf(name), wordsOf(visible)];
  const added = said.filter((word) => !seen.includes(word));
  if (added.length === 0) return true;
  // A calendar's day shows its number, maybe with a price, and is named by its date.
  if (/^\d\d?$/.test(seen[0] ?? "") && said.includes(seen[0] ?? "") && /\b20\d\d\b/.test(name)) return true;
  return (
    added.length <= MOST_ADDED &&
    added.join("").length <= LONGEST_TUCKED &&
    seen.every((word) => name.toLowerCase().includes(word))
  );
}

/** An icon font draws a word such as "delete" as a picture. */
function isLigature(view: View, text: string): boolean {
  return /^\s*[a-z][a-z\d_]+\s*$/.test(text) && /icon|symbols|awesome/i.test(view.style.fontFamily);
}

interface Content {
  /** Visible text, and what its pictures are called. */
  name: string;
  /** Visible text alone, also that which is hidden from screen readers. */
  seen: string;
  /** Text for screen readers alone. */
  tucked: string;
}

function contentOf(view: View, sight: Sight, skip?: Element): Content {
  const all = { name: "", seen: "", tucked: "" };
  for (const child of view.children) {
    if (isRun(child)) {
      const text = sight.text(child, view);
      all.name += text;
      if (!text && sight.tucked(child, view)) all.tucked += ` ${child.text}`;
      else if (!isLigature(view, text)) all.seen += text;
    } else if (child.el !== skip) {
      const part = contentOf(child, sight, skip);
      const { el, tag } = child;
      if (!isWorded(part.seen) && tag !== "select" && tag !== "textarea" && tag !== "input") {
        const title =
          tag === "svg"
            ? el.querySelector("title")?.textContent
            : !part.name.trim() && el.getAttribute("title");
        const called = el.getAttribute("aria-label") || el.getAttribute("alt") || title;
        if (called && sight.shows(child)) part.name = ` ${described(child, called, sight)} `;
      }
      const gap = (child.display === "inline" || child.display === "contents") && tag !== "br" ? "" : " ";
      if (el.getAttribute("aria-hidden") !== "true") all.name += gap + part.name + gap;
      all.seen += gap + part.seen + gap;
      all.tucked += part.tucked;
    }
  }
  return all;
}

function short(tucked: string): string {
  const text = squash(tucked);
  return text.length <= LONGEST_TUCKED && text.split(" ").length <= 6 ? text : "";
}

/** The visible text of an element, with the names of its pictures. */
export function contentText(el: Element, sight: Sight): string {
  const view = sight.view(el);
  return view ? squash(contentOf(view, sight).name) : "";
}

/** What some labels of `el` say: to the eye, and else to a screen reader. */
function labelText(labels: Element[], el: Element, sight: Sight): { seen: string; tucked: string } {
  const contents = labels.flatMap((label) => sight.view(label) ?? []).map((v) => contentOf(v, sight, el));
  return {
    seen: squash(contents.map((c) => c.name.trim() || c.seen).join(" ")),
    tucked: short(contents.map((c) => c.tucked).join(" ")),
  };
}

function labelledBy(el: Element, sight: Sight): { seen: string; tucked: string } {
  if (!el.hasAttribute("aria-labelledby")) return { seen: "", tucked: "" };
  // A custom select names itself beside its label, to have its value read out. That is no part of its name here.
  const sources = referenced(el, "aria-labelledby").filter((e) => e !== el || el.role !== "combobox");
  const text = labelText(sources, el, sight);
  const shown = (e: Element) => [sight.view(e)].some((view) => view && sight.shows(view));
  if (!text.seen)
    text.tucked ||= brief(
      sources
        .filter((e) => e.ariaLabel && shown(e))
        .map((e) => e.ariaLabel)
        .join(" "),
    );
  return text;
}

/** The name that aria-labelledby or aria-label gives to a group or a box. */
export function statedName(el: Element, sight: Sight): string {
  const by = labelledBy(el, sight);
  return by.seen || by.tucked || brief(el.getAttribute("aria-label"));
}

function buttonValue(view: View | undefined, sight: Sight): string {
  if (view?.tag !== "input") return "";
  const input = view.el as HTMLInputElement;
  if (input.type === "image") return brief(input.alt);
  if (!/^(submit|reset|button)$/.test(input.type)) return "";
  const value = sight.fieldReads(view, view.style) ? squash(input.value) : "";
  return value || { submit: "Submit", reset: "Reset" }[input.type] || "";
}

export function placeholderOf(el: Element, sight: Sight): string {
  const [text, view] = [squash(el.getAttribute("placeholder")), sight.view(el)];
  if (!text || !view || !/^(input|textarea)$/.test(view.tag))
    return brief(text || el.getAttribute("aria-placeholder"));
  const style = getComputedStyle(el, "::placeholder");
  return style.opacity !== "0" && sight.fieldReads(view, style.fontSize ? style : view.style)
    ? brief(text, 2 * LONGEST_UNSEEN)
    : "";
}

export function nameOf(el: Element, role: string, reading: Reading): string {
  const { sight, labels } = reading;
  const view = sight.view(el);
  const by = labelledBy(el, sight);
  if (by.seen) return by.seen;
  const label = /^(input|select|textarea|button)$|-/.test(el.localName)
    ? labelText(labels.of(el), el, sight)
    : by;
  const content =
    view && NAMED_BY_CONTENT.test(role) ? contentOf(view, sight) : { name: "", seen: "", tucked: "" };
  const value = buttonValue(view, sight);
  const visible = label.seen || value || squash(content.seen);
  const stated = by.tucked || brief(el.getAttribute("aria-label"));
  // What a switch or a drop-down shows is its state, and its name says what for.
  const showsState = () =>
    !label.seen && wordsOf(stated).length <= 3 && (role === "switch" || el.ariaHasPopup === "listbox");
  const worded = isWorded(visible);
  if (stated && (!worded || agrees(stated, visible) || showsState())) return stated;
  const drawn = content.name === content.seen ? visible : label.seen || value || squash(content.name);
  if (worded) return drawn === visible || isWorded(drawn) ? drawn : visible;
  return (
    squash(`${drawn} ${label.tucked || short(content.tucked)}`) ||
    (NAMED_BY_CONTENT.test(role) ? brief(el.getAttribute("alt")) || generatedText(el) : "") ||
    brief(el.getAttribute("title")) ||
    placeholderOf(el, sight) ||
    hostName(el, reading) ||
    (/^(input|select|textarea)$/.test(el.localName) ? columnName(el, sight) : "")
  );
}

/** A field in a table of several like it goes by its column's header, and is told from the others by its row. */
function columnName(field: Element, sight: Sight): string {
  const cell = field.closest("td");
  const head = cell?.closest("table")?.rows[0];
  const cells = (cell?.parentElement as HTMLTableRowElement | undefined)?.cells;
  const header = cell && head?.cells.length === cells?.length ? head?.cells[cell.cellIndex] : undefined;
  return header?.localName === "th" && !header.querySelector("input")
    ? brief(contentText(header, sight))
    : "";
}

/** Text that CSS puts before or after an element, but for the glyphs of an icon font. */
function generatedText(el: Element): string {
  const content = (pseudo: string) => {
    const style = getComputedStyle(el, pseudo);
    const drawn = style.display !== "none" && style.visibility === "visible" && style.opacity !== "0";
    return (drawn && /^"(.*)"$/.exec(style.content)?.[1]) || "";
  };
  return brief((content("::before") + content("::after")).replace(/\p{Co}/gu, ""));
}

/** A web component's inner control goes by the name of the component. */
function hostName(el: Element, { sight, labels }: Reading): string {
  const root = el.getRootNode();
  if (!(root instanceof ShadowRoot)) return "";
  const label = labelText(labels.of(root.host), root.host, sight);
  return label.seen || statedName(root.host, sight) || label.tucked || brief(root.host.getAttribute("label"));
}
