// Reads the page in one pass over the flat tree, in time linear in its size.
import { Failure } from "../failure";
import { describe } from "./control";
import { eachChild, isShown, shadowOf, squash } from "./dom";
import type { Control, Fact, FrameFact, Kind } from "./facts";
import { contentText, Labels, statedName } from "./names";
import { watchRoot } from "./pulse";
import { doc, elementOf, idOf } from "./registry";
import { ariaRole, blockKind, controlRole } from "./roles";
import { notePasswords, redactedJSON } from "./secrets";

const MOST_ELEMENTS = 200_000;
const MOST_DEPTH = 1_000;
const MOST_TEXT = 8_000_000;
/** A control whose text is longer is named by the start of it, and the text is told apart. */
const LONGEST_NAME = 160;

const UNREAD = new Set(
  "script style template noscript head datalist video audio canvas defs title desc".split(" "),
);

const TABLE_PARTS: Record<string, Kind | undefined> = { "table-row": "tr", "table-cell": "td" };

/** What an element takes over from those around it. */
interface Around {
  depth: number;
  pointer: boolean;
  inControl: boolean;
  form?: number;
  group?: { id: number; name: string };
}

export function frameIndex(parent: Window, child: Window | null): number {
  for (let i = 0; i < parent.length; i++) if (parent[i] === child) return i;
  return -1;
}

class Reader {
  private readonly labels = new Labels();
  private elements = 0;
  private characters = 0;
  private controls = 0;

  /** `pinned` are elements to be told as controls, though nothing marks them as such. */
  constructor(private readonly pinned: Set<Element>) {
    notePasswords(this.labels);
  }

  element(el: Element, out: Fact[], outer: Around): void {
    const tag = el.localName;
    if (UNREAD.has(tag)) return;
    if (++this.elements > MOST_ELEMENTS || outer.depth > MOST_DEPTH) throw new Failure("too-large");
    const style = getComputedStyle(el);
    const display = style.display;
    if (display === "none") return;

    const shown = style.visibility === "visible";
    const stated = ariaRole(el);
    const pointer = style.cursor === "pointer";
    const around = { ...outer, depth: outer.depth + 1, pointer };
    if (tag === "form") around.form = idOf(el);
    if (tag === "fieldset" || stated === "radiogroup" || stated === "group") this.enterGroup(el, out, around);
    if (tag === "label" && shown) this.hiddenBehind(el as HTMLLabelElement, out, around);

    let role = controlRole(el, stated);
    if (!role && !outer.inControl) role = clickableRole(el, stated, pointer && !outer.pointer);
    if (!role && this.pinned.has(el)) role = "button";
    const kind = blockKind(el, stated) ?? TABLE_PARTS[display];

    if (isStandIn(el)) return;
    if (role && shown) this.control(el, role, out, around, style);
    else if (tag === "br") out.push({ k: "b" });
    else if (tag === "iframe" || tag === "frame") frame(el as HTMLIFrameElement, out, shown);
    else if (tag === "img") image(el, out, shown && !outer.inControl);
    else if (!kind && (display === "inline" || display === "contents")) this.children(el, out, around, style);
    else if (!kind && display.startsWith("inline") && !scrolls(el, style)) {
      addText(out, " ");
      this.children(el, out, around, style);
      addText(out, " ");
    } else if (style.contentVisibility !== "hidden") {
      const inner: Fact[] = [];
      if (shown && scrolls(el, style))
        inner.push({ x: { ...describe(el, "region", this.labels), flags: ["scrollable"] } });
      this.children(el, inner, around, style);
      addBlock(out, kind ?? "b", inner);
    }
  }

  private children(el: Element, out: Fact[], around: Around, style: CSSStyleDeclaration): void {
    const closed = el.localName === "details" && !el.hasAttribute("open");
    let keepsLines: boolean | undefined;
    const root = el.localName.includes("-") ? shadowOf(el) : el.shadowRoot;
    if (root) watchRoot(root);
    eachChild(el, (child) => {
      if (closed && (child as Element).localName !== "summary") return;
      if (child.nodeType === Node.ELEMENT_NODE) return this.element(child as Element, out, around);
      if (child.nodeType !== Node.TEXT_NODE) return;
      const text = child.nodeValue ?? "";
      if (!text.trim()) return addText(out, " ");
      if (style.visibility !== "visible") return;
      this.characters += text.length;
      if (this.characters > MOST_TEXT) throw new Failure("too-large");
      if (text.includes("\n")) keepsLines ??= style.whiteSpaceCollapse !== "collapse";
      addText(out, keepsLines ? text : text.replaceAll("\n", " "));
    });
  }

  private control(el: Element, role: string, out: Fact[], around: Around, style: CSSStyleDeclaration): void {
    const x = this.describe(el, role, around);
    const inner: Fact[] = [];
    const before = this.controls;
    // A list's options are controls of their own, even with no role.
    if (!x.widget) this.children(el, inner, { ...around, inControl: role !== "listbox" }, style);
    const text = squash(flatten(inner));
    const holdsControls = this.controls > before;
    if (role === "combobox") x.value ??= holdsControls ? "" : text;

    if (holdsControls && !controlRole(el) && !this.pinned.has(el) && wrapsOne(inner)) {
      addBlock(out, "b", inner); // it only looks clickable because of the one control in it
    } else if (holdsControls || text.length > LONGEST_NAME) {
      const start = text.length > 80 ? `${text.slice(0, 80).toWellFormed()}…` : text;
      if (!statedName(el) && role !== "listbox") x.name = start;
      addBlock(out, "b", [{ x }, { k: "b", c: inner }]);
    } else {
      if (text && role !== "combobox" && !x.name.replaceAll(" ", "").includes(text.replaceAll(" ", "")))
        x.text = text;
      const heading = inner.find((f) => /^h\d$/.test(f.k ?? ""))?.k;
      out.push(heading ? { k: heading, c: [{ x }] } : { x });
    }
  }

  private describe(el: Element, role: string, around: Around): Control {
    const x = describe(el, role, this.labels);
    this.controls++;
    if (x.href) return x;
    x.form ??= (el as HTMLButtonElement).form ? idOf((el as HTMLButtonElement).form as Element) : around.form;
    if (around.group) {
      x.group = around.group.name || undefined;
      if (role === "radio") x.set ??= String(around.group.id);
    }
    return x;
  }

  private enterGroup(el: Element, out: Fact[], around: Around): void {
    const legend = el.querySelector(":scope > legend");
    const name = statedName(el) || (legend ? squash(contentText(legend)) : "");
    if (name || !around.group) around.group = { id: idOf(el), name };
    if (!legend && el.hasAttribute("aria-label")) out.push({ k: "b", t: name });
  }

  /** A styled checkbox or file input is often hidden, with its label drawn in its place. */
  private hiddenBehind(label: HTMLLabelElement, out: Fact[], around: Around): void {
    const input = label.control;
    if (!(input instanceof HTMLInputElement) || !/^(checkbox|radio|file)$/.test(input.type) || isShown(input))
      return;
    if (this.labels.of(input).find(isShown) === label)
      out.push({ x: this.describe(input, controlRole(input), around) });
  }
}

/** The role to give an element that has none but that a person would click or drag. */
function clickableRole(el: Element, stated: string, firstPointer: boolean): string {
  if (el.localName === "body" || el.localName === "html") return "";
  if (el.localName === "label" && (el as HTMLLabelElement).control) return "";
  if (firstPointer || el.hasAttribute("onclick")) return stated === "gridcell" ? stated : "button";
  if (stated === "gridcell" && el.hasAttribute("tabindex")) return stated;
  if (el.localName === "a" && el.hasAttribute("title") && !el.hasAttribute("name")) return "button";
  return el.getAttribute("draggable") === "true" ? "button" : "";
}

/** A custom widget keeps a text input out of everyone's reach, only to carry its value in the form. */
function isStandIn(el: Element): boolean {
  return (
    el.localName === "input" &&
    el.ariaHidden === "true" &&
    (el as HTMLInputElement).tabIndex < 0 &&
    (el as HTMLInputElement).type === "text"
  );
}

function scrolls(el: Element, style: CSSStyleDeclaration): boolean {
  const overflow = style.overflowY;
  if ((overflow !== "auto" && overflow !== "scroll") || el === document.scrollingElement) return false;
  return el.clientHeight > 0 && el.scrollHeight > el.clientHeight + 24;
}

function frame(el: HTMLIFrameElement, out: Fact[], shown: boolean): void {
  if (!shown || el.offsetWidth < 4 || el.offsetHeight < 4) return;
  const f: FrameFact = { id: idOf(el), index: frameIndex(window, el.contentWindow), src: el.src };
  const runtime = chrome.runtime as { getFrameId?: (el: Element) => number };
  f.frameId = runtime.getFrameId?.(el);
  out.push({ k: "frame", t: squash(el.title), f });
}

function image(el: Element, out: Fact[], shown: boolean): void {
  const alt = squash(el.getAttribute("alt"));
  if (alt && shown) out.push({ k: "img", t: alt });
}

function addText(out: Fact[], text: string): void {
  const last = out.at(-1);
  if (last && !last.k && !last.x) last.t += text === " " && last.t?.endsWith(" ") ? "" : text;
  else if (text !== " " || last?.x) out.push({ t: text });
}

function addBlock(out: Fact[], kind: Kind, inner: Fact[]): void {
  const only = inner.length === 1 ? inner[0] : undefined;
  if (inner.length === 0) {
    if (kind === "td" || (out.length && !out.at(-1)?.k)) out.push({ k: kind === "td" ? kind : "b" });
  } else if (only && !only.k && !only.x) out.push({ k: kind, t: only.t });
  else out.push(only?.k && kind === "b" ? only : { k: kind, c: inner });
}

/** The text of some facts, without that of the controls among them. */
function flatten(facts: Fact[]): string {
  return facts.map((f) => (f.k ? ` ${f.t ?? flatten(f.c ?? [])} ` : (f.t ?? " "))).join("");
}

function controlsIn(facts: Fact[]): Control[] {
  return facts.flatMap((f) => (f.x ? [f.x] : controlsIn(f.c ?? [])));
}

function wrapsOne(facts: Fact[]): boolean {
  const [only, ...more] = controlsIn(facts);
  return only !== undefined && more.length === 0 && only.name.includes(squash(flatten(facts)));
}

/** Returns JSON, which crosses to the background script much faster than objects do. */
export function collect({ pins }: { pins?: number[] }): string {
  const facts: Fact[] = [];
  const root = document.body ?? document.documentElement;
  if (root)
    new Reader(new Set(pins?.map(elementOf))).element(root, facts, {
      depth: 0,
      pointer: false,
      inControl: false,
    });
  return redactedJSON({
    doc,
    url: location.href,
    title: document.title,
    contentType: document.contentType,
    lang: document.documentElement?.lang ?? "",
    index: window === parent ? 0 : frameIndex(parent, window),
    facts,
  });
}
