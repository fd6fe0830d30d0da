// Numbers for the elements that the backend has been told of. A number is never given twice in a document.
import { Failure } from "../failure";

/** Names this document, among all that a frame ever shows. */
export const doc = crypto.getRandomValues(new Uint32Array(2)).join("-");

const ids = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
const collected = new FinalizationRegistry<number>((id) => elements.delete(id));
let last = 0;

export function idOf(el: Element): number {
  let id = ids.get(el);
  if (id === undefined) {
    id = ++last;
    ids.set(el, id);
    elements.set(id, new WeakRef(el));
    collected.register(el, id);
  }
  return id;
}

export function elementOf(id: number): HTMLElement {
  const el = elements.get(id)?.deref();
  if (!el?.isConnected) throw new Failure("stale");
  return el as HTMLElement;
}
