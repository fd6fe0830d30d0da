// Accessible names, after the W3C's accname rules. The libraries that follow those rules read
// `input.labels`, which is quadratic on a large page, and none sees into a closed shadow root.
import { eachChild, referenced, squash } from "./dom";

const NAMED_BY_CONTENT = /^(button|link|checkbox|radio|switch|option|menuitem\w*|tab|treeitem|gridcell)$/;
const SILENT = /^(script|style|template|noscript|select|textarea|datalist)$/;

/** Finds labels through one map for each root. Make a new one for each reading of the page. */
export class Labels {
  private readonly roots = new Map<Node, Map<Element, HTMLLabelElement[]>>();

  of(el: Element): HTMLLabelElement[] {
    const root = el.getRootNode() as Document | ShadowRoot;
    let map = this.roots.get(root);
    if (!map) {
      map = new Map();
      for (const label of root.querySelectorAll("label")) {
        const control = label.control;
        if (control) map.set(control, [...(map.get(control) ?? []), label]);
      }
      this.roots.set(root, map);
    }
    return map.get(el) ?? [];
  }
}

/** The text alternative of what an element holds. */
export function contentText(el: Element, skip?: Element, hiddenToo = false): string {
  let text = "";
  eachChild(el, (child) => {
    if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
    else if (child.nodeType === Node.ELEMENT_NODE && child !== skip)
      text += partText(child as Element, skip, hiddenToo);
  });
  return text;
}

function partText(el: Element, skip: Element | undefined, hiddenToo: boolean): string {
  if (SILENT.test(el.localName)) return " ";
  const style = getComputedStyle(el);
  const hidden =
    style.display === "none" || style.visibility !== "visible" || el.getAttribute("aria-hidden") === "true";
  if (hidden && !hiddenToo) return "";
  const own = el.getAttribute("aria-label") || el.getAttribute("alt");
  if (own) return ` ${own} `;
  if (el.localName === "svg") return ` ${el.querySelector("title")?.textContent ?? ""} `;
  const text = contentText(el, skip, hiddenToo) || (el.getAttribute("title") ?? "");
  return (style.display === "inline" || style.display === "contents") && el.localName !== "br"
    ? text
    : ` ${text} `;
}

/** The name that aria-labelledby or aria-label gives. */
export function statedName(el: Element): string {
  if (el.hasAttribute("aria-labelledby")) {
    // A custom select names itself beside its label, to have its value read out. That is no part of its name here.
    const sources = referenced(el, "aria-labelledby").filter((e) => e !== el || el.role !== "combobox");
    const texts = sources.map(
      (e) => e.getAttribute("aria-label") || contentText(e, el, !e.checkVisibility()),
    );
    const name = squash(texts.join(" "));
    if (name) return name;
  }
  return squash(el.getAttribute("aria-label"));
}

function nativeName(el: Element, labels: Labels): string {
  if (!/^(input|select|textarea|button)$|-/.test(el.localName)) return "";
  const label = squash(
    labels
      .of(el)
      .map((l) => contentText(l, el))
      .join(" "),
  );
  if (label || !(el instanceof HTMLInputElement)) return label;
  if (el.type === "image") return squash(el.alt);
  if (el.type === "submit") return squash(el.value) || "Submit";
  if (el.type === "reset") return squash(el.value) || "Reset";
  return el.type === "button" ? squash(el.value) : "";
}

export function nameOf(el: Element, role: string, labels: Labels): string {
  return (
    statedName(el) ||
    nativeName(el, labels) ||
    (NAMED_BY_CONTENT.test(role)
      ? squash(el.getAttribute("alt") || contentText(el)) || generatedText(el)
      : "") ||
    squash(el.getAttribute("title")) ||
    squash(el.getAttribute("placeholder") || el.getAttribute("aria-placeholder")) ||
    hostName(el, labels)
  );
}

/** Text that CSS puts before or after an element, but for the glyphs of an icon font. */
function generatedText(el: Element): string {
  const content = (pseudo: string) => /^"(.*)"$/.exec(getComputedStyle(el, pseudo).content)?.[1] ?? "";
  return squash((content("::before") + content("::after")).replace(/\p{Co}/gu, ""));
}

/** A web component's inner control goes by the name of the component. */
function hostName(el: Element, labels: Labels): string {
  const root = el.getRootNode();
  if (!(root instanceof ShadowRoot)) return "";
  return statedName(root.host) || nativeName(root.host, labels) || squash(root.host.getAttribute("label"));
}

const NO_MEANING =
  /^(icons?|ico|btn|button|fa[bslr]?|bi|mdi|svg|img|images?|js|ui|mui|css|root|link|solid|regular|outlined?|small|large|sm|md|lg|png|jpe?g|gif|material|glyphicon|lucide|primary|default|active|input|field|wrapper|container)$/;

/** A guess at what a nameless control is, from the names that its programmers gave it and its icon. */
export function hintOf(el: Element): string {
  const icon = el.querySelector("svg, i, img, span[class]");
  const file = (address?: string | null) =>
    address?.startsWith("data:") ? "" : address?.split(/[/#]/).at(-1);
  const sources = [
    el.getAttribute("name"),
    icon?.getAttribute("data-icon") ?? icon?.getAttribute("data-testid"),
    file(icon?.querySelector("use")?.getAttribute("href") ?? (icon ?? el).getAttribute("src")),
    icon?.getAttribute("class"),
    el.getAttribute("data-testid"),
    el.getAttribute("id"),
    el.getAttribute("class"),
    file(el.getAttribute("href")?.replace(/\/?(\?.*)?$/, "")),
  ];
  for (const source of sources) {
    const words = (source ?? "")
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .split(/[^a-z0-9]+/);
    const meant = [...new Set(words)].filter((w) => /^[a-z]{2,}\d?$/.test(w) && !NO_MEANING.test(w));
    if (meant.length) return meant.slice(0, 3).join(" ");
  }
  return "";
}
