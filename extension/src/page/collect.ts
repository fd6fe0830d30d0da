// Reads the page in one pass over the flat tree, in time linear in its size.
import { Failure } from "../failure";
import { Clues } from "./clues";
import { describe } from "./control";
import { isShown, squash } from "./dom";
import type { Control, Fact, FrameFact, Kind } from "./facts";
import { Labels } from "./labels";
import { brief, contentText, described, type Reading, statedName } from "./names";
import { isPresent, showsLabel } from "./presence";
import { doc, elementOf, idOf } from "./registry";
import { drags, guessRole, isBranch, roleless } from "./roleless";
import { ariaRole, blockKind, controlRole } from "./roles";
import { notePasswords, redactedJSON } from "./secrets";
import type { Ground } from "./sight/ground";
import { isRun, type View } from "./sight/scene";
import { Sight } from "./sight/sight";
import { stand } from "./unchanged";
import { awaitsPasskey, holdsCaptchaToken } from "./walls";

const MOST_TEXT = 8_000_000;
/** A control whose text is longer is named by the start of it, and the text is told apart. */
const LONGEST_NAME = 160;

/** A mere speck is no picture, and nothing can be read in so small a frame. */
const SMALLEST_PICTURE = 8;
const SMALLEST_FRAME = 12;

const UNREAD = new Set(["video", "audio", "canvas"]);

const FIELDS =
  "input, select, textarea, slot, [role=radio], [role=checkbox], [role=switch], [role=spinbutton]";

const TABLE_PARTS: Record<string, Kind | undefined> = { "table-row": "tr", "table-cell": "td" };

/** What an element takes over from those around it. */
interface Around {
  cursor: string;
  inControl: boolean;
  /** Set inside a control by its markup. One that is only taken for a control may hold others. */
  sealed: boolean;
  /** Set inside a list, or a tree's branch, that is taken for a control. */
  inBranch?: boolean;
  form?: number;
  group?: { id: number; name: string };
}

function frameIndex(parent: Window, child: Window | null): number {
  for (let i = 0; i < parent.length; i++) if (parent[i] === child) return i;
  return -1;
}

class Reader implements Reading {
  readonly labels = new Labels();
  readonly active = document.activeElement;
  private characters = 0;
  private controls = 0;

  /** `pinned` are elements to be told as controls, though nothing marks them as such. */
  constructor(
    readonly clues: Clues,
    readonly sight: Sight,
    private readonly pinned: Set<Element>,
  ) {
    notePasswords(this.labels);
  }

  element(view: View, out: Fact[], outer: Around): void {
    const { el, tag, style, display } = view;
    if (UNREAD.has(tag)) return;
    const stated = ariaRole(el);
    let role = controlRole(el, stated);
    // The cursor matters only where it may make a control of something.
    const cursor = (!outer.sealed && !role) || role === "listbox" ? style.cursor : "pointer";
    const around = { ...outer, cursor };
    if (tag === "form") around.form = idOf(el);
    if (tag === "fieldset" || stated === "radiogroup" || stated === "group")
      this.enterGroup(view, out, around);
    if (tag === "label") this.hiddenBehind(el as HTMLLabelElement, out, around);

    const own = cursor !== outer.cursor || (outer.inBranch && tag === "li") ? cursor : "";
    if (!role && !outer.sealed) role = guessRole(view, stated, own, this.clues);
    if (!role && this.pinned.has(el)) role = "button";
    const kind = blockKind(el, stated) ?? TABLE_PARTS[display];

    if (tag === "input" && isStandIn(el)) return;
    if (role && isPresent(view, this)) this.control(view, role, out, around, own);
    else if (tag === "br") out.push({ k: "b" });
    else if (tag === "iframe" || tag === "frame") frame(view, out, this.sight);
    else if (tag === "img") image(view, out, this.sight, outer.inControl);
    else if (!kind && (display === "inline" || display === "contents")) this.children(view, out, around);
    else if (!kind && display.startsWith("inline") && !scrolls(view, this.sight)) {
      addText(out, " ");
      this.children(view, out, around);
      addText(out, " ");
    } else {
      const inner: Fact[] = [];
      if (scrolls(view, this.sight) && this.sight.shows(view))
        inner.push({ x: { ...describe(el, "region", this), flags: ["scrollable"] } });
      this.children(view, inner, around);
      addBlock(out, kind ?? "b", inner);
    }
  }

  private children(view: View, out: Fact[], around: Around): void {
    let keepsLines: boolean | undefined;
    for (const child of view.children) {
      if (!isRun(child)) {
        this.element(child, out, around);
        continue;
      }
      this.characters += child.text.length;
      if (this.characters > MOST_TEXT) throw new Failure("too-large");
      const text = this.sight.text(child, view);
      if (text.includes("\n")) keepsLines ??= view.style.whiteSpaceCollapse !== "collapse";
      if (text) addText(out, keepsLines ? text : text.replaceAll("\n", " "));
    }
  }

  private control(view: View, role: string, out: Fact[], around: Around, cursor: string): void {
    const el = view.el;
    const x = this.describe(el, role, around);
    const guessed = !controlRole(el);
    if (guessed && !x.flags?.includes("draggable") && drags(view, cursor))
      x.flags = [...(x.flags ?? []), "draggable"];
    const inner: Fact[] = [];
    const before = this.controls;
    // A list's options are controls of their own, even with no role.
    const inControl = role !== "listbox";
    const sealed = inControl && (around.sealed || !guessed);
    if (!x.widget) this.children(view, inner, { ...around, inControl, sealed, inBranch: isBranch(view) });
    const text = squash(flatten(inner));
    const holdsControls = this.controls > before;
    if (role === "combobox") x.value ??= holdsControls ? "" : text;

    const only = holdsControls ? wrapped(inner) : undefined;
    const wraps = holdsControls && guessed && !this.pinned.has(el) && (only !== undefined || !text);
    if (guessed) roleless[wraps ? "delete" : "add"](el);
    if (wraps) {
      if (only && x.flags?.includes("draggable"))
        only.flags = [...new Set([...(only.flags ?? []), "draggable" as const])];
      addBlock(out, blockKind(el, "") === "item" ? "item" : "b", inner); // it only looks clickable because of the controls in it
    } else if (only && isFaceOf(x, only)) {
      out.push({
        x: {
          ...only,
          role,
          href: undefined,
          flags: [...new Set([...(x.flags ?? []), ...(only.flags ?? [])])],
        },
      });
    } else if (holdsControls || text.length > LONGEST_NAME) {
      if (role !== "listbox" && (!x.name || x.name !== statedName(el, this.sight))) x.name = brief(text);
      addBlock(out, "b", [{ x }, { k: "b", c: inner }]);
    } else {
      if (text && role !== "combobox" && !x.name.replaceAll(" ", "").includes(text.replaceAll(" ", "")))
        x.text = text;
      const heading = inner.find((f) => /^h\d$/.test(f.k ?? ""))?.k;
      out.push(heading ? { k: heading, c: [{ x }] } : { x });
    }
  }

  private describe(el: Element, role: string, around: Around): Control {
    const x = describe(el, role, this);
    this.controls++;
    if (x.href) return x;
    x.form ??= (el as HTMLButtonElement).form ? idOf((el as HTMLButtonElement).form as Element) : around.form;
    if (around.group) {
      x.group = around.group.name || undefined;
      if (role === "radio") x.set ??= String(around.group.id);
    }
    return x;
  }

  private enterGroup(view: View, out: Fact[], around: Around): void {
    const el = view.el;
    const legend = el.querySelector(":scope > legend");
    // A name that is not drawn is told only as the question of some fields.
    const asks = () => el.querySelector(FIELDS) !== null && this.sight.shows(view);
    const name = (legend && contentText(legend, this.sight)) || (asks() ? statedName(el, this.sight) : "");
    if (name || !around.group) around.group = { id: idOf(el), name };
    if (name && !legend && el.hasAttribute("aria-label")) out.push({ k: "b", t: name });
  }

  /** A styled checkbox or file input is often hidden, with its label drawn in its place. */
  private hiddenBehind(label: HTMLLabelElement, out: Fact[], around: Around): void {
    const input = label.control;
    if (!(input instanceof HTMLInputElement) || !/^(checkbox|radio|file)$/.test(input.type) || isShown(input))
      return;
    if (this.labels.of(input).find((l) => showsLabel(l, this.sight)) === label)
      out.push({ x: this.describe(input, controlRole(input), around) });
  }
}

/** A custom widget keeps a text input out of everyone's reach, only to carry its value in the form. */
function isStandIn(el: Element): boolean {
  return (
    el.ariaHidden === "true" &&
    (el as HTMLInputElement).tabIndex < 0 &&
    (el as HTMLInputElement).type === "text"
  );
}

function scrolls(view: View, sight: Sight): boolean {
  const el = view.el;
  if (!sight.scrolls(view) || !/auto|scroll/.test(view.style.overflowY) || el === document.scrollingElement)
    return false;
  return el.clientHeight > 0 && el.scrollHeight > el.clientHeight + 24;
}

function frame(view: View, out: Fact[], sight: Sight): void {
  if (!sight.showsFrame(view, SMALLEST_FRAME)) return;
  const el = view.el as HTMLIFrameElement;
  const f: FrameFact = { id: idOf(el), index: frameIndex(window, el.contentWindow), src: el.src };
  const runtime = chrome.runtime as { getFrameId?: (el: Element) => number };
  f.frameId = runtime.getFrameId?.(el);
  const ground = sight.groundOf(view);
  if (!ground?.every((colour) => colour.slice(0, 3).every((channel) => channel > 250)))
    f.ground = ground ?? [];
  out.push({ k: "frame", f });
}

function image(view: View, out: Fact[], sight: Sight, inControl: boolean): void {
  const alt = squash(view.el.getAttribute("alt"));
  if (alt && !inControl && sight.shows(view, SMALLEST_PICTURE))
    out.push({ k: "img", t: described(view, alt, sight) });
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

/** The one control that is all there is in some facts. */
function wrapped(facts: Fact[]): Control | undefined {
  const [only, ...more] = controlsIn(facts);
  return more.length === 0 && only?.name.includes(squash(flatten(facts))) ? only : undefined;
}

/** A tab or a menu's item often has the role, and a link in it the handler. To a person they are one. */
function isFaceOf(outer: Control, inner: Control): boolean {
  const stays = !inner.href || inner.href === "#" || inner.href.startsWith(`${location.href.split("#")[0]}#`);
  return /^(tab|menuitem)$/.test(outer.role) && inner.role === "link" && inner.name === outer.name && stays;
}

/**
 * Returns JSON, which crosses to the background script much faster than objects do. For a frame,
 * `ground` is what its parent's reading told of it.
 */
export function collect({ pins, ground }: { pins?: number[]; ground?: Ground }): string {
  const facts: Fact[] = [];
  const clues = new Clues();
  const sight = new Sight(ground?.length === 0 ? null : ground);
  const root = sight.view(document.body ?? document.documentElement);
  if (root)
    new Reader(clues, sight, new Set(pins?.map(elementOf))).element(root, facts, {
      cursor: "auto",
      inControl: false,
      sealed: false,
    });
  return redactedJSON({
    doc,
    reading: stand(sight.scene),
    url: location.href,
    title: document.title,
    sandboxed: window.origin === "null",
    contentType: document.contentType,
    lang: document.documentElement?.lang ?? "",
    passkey: awaitsPasskey(),
    solved: holdsCaptchaToken(),
    index: window === parent ? 0 : frameIndex(parent, window),
    facts,
  });
}
