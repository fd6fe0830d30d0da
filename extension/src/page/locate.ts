// Finds elements that the reader does not take for controls, so that a reading can be asked to include them.
import { Failure } from "../failure";
import { coverName } from "./aim";
import { everyElement, shadowOf, squash } from "./dom";
import { idOf } from "./registry";
import { Sight } from "./sight/sight";

const MOST = 20;

export function bySelector({ selector }: { selector: string }): number[] {
  const found = new Set<Element>();
  const search = (root: ParentNode) => {
    for (const el of root.querySelectorAll(selector)) found.add(el);
  };
  try {
    search(document);
  } catch {
    throw new Failure("bad-selector");
  }
  if (found.size === 0) {
    everyElement((el) => {
      const root = shadowOf(el);
      if (root) search(root);
      return true;
    });
  }
  return [...found].slice(0, MOST).map(idOf);
}

/** The innermost visible elements whose whole text is `text`, in any letter case. */
export function byText({ text }: { text: string }): number[] {
  const want = squash(text).toLowerCase();
  const is = (el: Element) =>
    (el.textContent?.length ?? 0) < 2000 && squash(el.textContent).toLowerCase() === want;
  const found: Element[] = [];
  everyElement((el) => {
    if (!is(el) || [...el.children].some(is)) return true;
    found.push(el);
    return false;
  });
  if (!found.length) return [];
  const sight = new Sight();
  const views = found.flatMap((el) => sight.view(el) ?? []);
  const seen = views.filter((view) => squash(sight.words(view)));
  // Whoever asks knows the words already, and is best told what is in the way.
  const cover = !seen.length && views[0] && sight.coverOf(views[0]);
  if (cover) throw new Failure("covered", coverName(cover.el, sight));
  return seen.slice(0, MOST).map((view) => idOf(view.el));
}
