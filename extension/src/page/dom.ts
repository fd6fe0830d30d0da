// The flat tree: the page as it is drawn, through shadow roots and slots.

/** The built-in elements that can host a shadow root. */
const HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

export function shadowOf(el: Element): ShadowRoot | null {
  if (el.shadowRoot) return el.shadowRoot;
  const tag = el.localName;
  if (!(HOSTS.has(tag) || tag.includes("-")) || !(el instanceof HTMLElement)) return null;
  if (chrome.dom) return chrome.dom.openOrClosedShadowRoot(el);
  return (el as { openOrClosedShadowRoot?: ShadowRoot }).openOrClosedShadowRoot ?? null;
}

/** `root` is the element's shadow root, if the caller has it. */
export function eachChild(el: Element, visit: (child: Node) => void, root = shadowOf(el)): void {
  const assigned = el.localName === "slot" ? (el as HTMLSlotElement).assignedNodes?.() : undefined;
  if (assigned?.length) {
    for (const child of assigned) visit(child);
    return;
  }
  for (let child = (root ?? el).firstChild; child; child = child.nextSibling) visit(child);
}

/** Visits the elements of the page, but not those inside one for which `visit` returns false. */
export function everyElement(visit: (el: Element) => boolean | undefined): void {
  const walk = (node: Node) => {
    if (node instanceof Element && visit(node) !== false) eachChild(node, walk);
  };
  walk(document.documentElement);
}

export function parentOf(node: Node): Element | null {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  // assignedSlot is null for a closed root, so its slots are asked instead.
  const slots = shadowOf(parent)?.querySelectorAll("slot") ?? [];
  return [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

export function closest(from: Element | null, test: (el: Element) => boolean): Element | null {
  let el = from;
  while (el && !test(el)) el = parentOf(el);
  return el;
}

export function within(el: Element | null, ancestor: Element): boolean {
  return closest(el, (e) => e === ancestor) !== null;
}

export function elementAt(x: number, y: number): Element | null {
  let el = document.elementFromPoint(x, y);
  for (;;) {
    const inner = el && shadowOf(el)?.elementFromPoint(x, y);
    if (!inner || inner === el || inner.getRootNode() === el?.getRootNode()) return el;
    el = inner;
  }
}

export function focused(): Element | null {
  let el = document.activeElement;
  for (;;) {
    const inner = el && shadowOf(el)?.activeElement;
    if (!inner) return el;
    el = inner;
  }
}

/** The elements that an attribute such as aria-labelledby names. */
export function referenced(el: Element, attribute: string): Element[] {
  const root = el.getRootNode() as Document | ShadowRoot;
  const ids = el.getAttribute(attribute)?.trim().split(/\s+/) ?? [];
  return ids.map((id) => root.getElementById(id)).filter((e) => e !== null);
}

export function isShown(el: Element): boolean {
  return el.checkVisibility({ visibilityProperty: true });
}

export function squash(text: string | null | undefined): string {
  // Most text has only single spaces, and leaving those alone saves a copy.
  return text ? text.replace(/\s{2,}|[^\S ]/g, " ").trim() : "";
}
