// The page's own signs that it is still at work on a step.
import { BUSY, IDLE, REST, WATCH } from "../signals";

const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true };

let changedAt = 0;
let busy = 0;
/** Set once a step has watched this document or let it go. */
let rested = false;
let leaving: Event | undefined;
let watching: AbortController | undefined;
const changed = () => {
  changedAt = performance.now();
};
const observer = new MutationObserver(changed);

/** An observer does not see into shadow roots, so the reader hands over each one that it meets. */
const roots = new Set<WeakRef<ShadowRoot>>();
const known = new WeakSet<ShadowRoot>();

export function watchRoot(root: ShadowRoot): void {
  if (known.has(root)) return;
  known.add(root);
  roots.add(new WeakRef(root));
}

/**
 * Starts to watch. With `holdForms`, no form is sent meanwhile, whatever is clicked.
 * Returns whether the script in the page's own world is there to help.
 */
export function watch({ holdForms }: { holdForms?: boolean }): boolean {
  rest();
  watching = new AbortController();
  const options = { signal: watching.signal, capture: true };
  busy = 0;
  leaving = undefined;
  changed();
  observer.observe(document, EVERYTHING);
  for (const ref of roots) {
    const root = ref.deref();
    if (root) observer.observe(root, EVERYTHING);
    else roots.delete(ref);
  }
  addEventListener(BUSY, () => busy++, options);
  const idle = () => {
    busy--;
    changed();
  };
  addEventListener(IDLE, idle, options);
  // These come before the browser reports a navigation, and so bridge the gap.
  const leave = (event: Event) => {
    leaving = event;
  };
  const hold = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const briefly = AbortSignal.any([watching.signal, AbortSignal.timeout(10_000)]);
  if (holdForms) addEventListener("submit", hold, { capture: true, signal: briefly });
  addEventListener("submit", leave, options);
  addEventListener("beforeunload", leave, options);
  return !dispatchEvent(new Event(WATCH, { cancelable: true }));
}

export function watchWhenParsed(): void {
  const start = () => watching || rested || watch({});
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", start, { once: true });
  else start();
}

export function rest(): void {
  rested = true;
  watching?.abort();
  watching = undefined;
  observer.disconnect();
  dispatchEvent(new Event(REST));
}

export function pulse() {
  if (!watching) watch({});
  return {
    quietMs: Math.round(performance.now() - changedAt),
    busy: busy > 0,
    leaving: leaving !== undefined && !leaving.defaultPrevented,
    parsed: document.readyState !== "loading",
  };
}
