import { useCallback, useEffect, useRef, useState } from "react";

/** How near the end, in pixels, still counts as being there. */
const slack = 24;

/** What is out of view and worth a way back to. */
type Missed = "card" | "end" | undefined;

/**
 * Keeps a conversation at its end as it grows, but no further than the top of a
 * card that waits, or of the last result. Once the user scrolls away, it holds what they are reading
 * still instead, which WebKit does not do by itself.
 */
export function useFollow() {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const moves = useRef<{ catchUp(): void; reveal(run: string): void }>(undefined);
  const [missed, setMissed] = useState<Missed>();

  useEffect(() => {
    const view = scroller.current;
    if (!view?.firstElementChild) return;
    let anchor: { run: HTMLElement; top: number } | undefined;
    let lastTop = view.scrollTop;
    let lastCard: Element | null = null;
    let unfolding = false;
    /** The card or result that the user has scrolled through to the end. */
    let passed: Element | null = null;

    const card = () => view.querySelector("[data-waiting-card]");
    const toRead = () => card() ?? view.querySelector("article:last-of-type [data-result]");
    const gap = () => view.scrollHeight - view.scrollTop - view.clientHeight;
    const topOf = (it: Element) =>
      view.scrollTop + it.getBoundingClientRect().top - view.getBoundingClientRect().top - slack / 2;
    const follow = () => {
      const next = toRead();
      view.scrollTop = next && next !== passed ? topOf(next) : view.scrollHeight;
    };
    const outOfView = (it: Element) => {
      const { top, bottom } = view.getBoundingClientRect();
      const box = it.getBoundingClientRect();
      return box.bottom < top + 2 * slack || box.top > bottom - 2 * slack;
    };
    const takeNote = () => {
      const run = [...view.querySelectorAll("article")].find(
        (it) => it.offsetTop + it.offsetHeight > view.scrollTop,
      );
      anchor = run && { run, top: run.offsetTop };
      lastTop = view.scrollTop;
      const waiting = card();
      lastCard = waiting;
      if (waiting) setMissed(outOfView(waiting) ? "card" : undefined);
      else setMissed(!following.current && gap() > view.clientHeight / 2 ? "end" : undefined);
    };
    const onScroll = () => {
      // A scroll of our own has been noted already. Content may have grown since
      // the user's, so with no card to read only a move upwards lets go.
      // A card that gives way to another moves the view too, while neither is there.
      if (card() !== lastCard) return onResize();
      if (view.scrollTop !== lastTop) {
        if (gap() <= slack) [following.current, passed] = [true, toRead()];
        else if (view.scrollTop < lastTop || toRead()) following.current = false;
      }
      takeNote();
    };
    const onResize = () => {
      if (unfolding) following.current = gap() <= slack;
      unfolding = false;
      if (following.current) follow();
      else if (anchor?.run.isConnected) view.scrollTop += anchor.run.offsetTop - anchor.top;
      takeNote();
    };
    // Details that the user unfolds must not slide away from under the pointer.
    const onClick = ({ target }: Event) => {
      unfolding = target instanceof Element && target.closest('[aria-expanded="false"]') !== null;
    };
    moves.current = {
      catchUp() {
        [following.current, passed] = [true, null];
        follow();
        takeNote();
      },
      reveal(id) {
        const run = [...view.querySelectorAll("article")].find(({ dataset }) => dataset.run === id);
        if (!run) return;
        following.current = false;
        view.scrollTop = topOf(run);
        takeNote();
      },
    };

    const observer = new ResizeObserver(onResize);
    observer.observe(view);
    observer.observe(view.firstElementChild);
    view.addEventListener("scroll", onScroll);
    view.addEventListener("click", onClick, true);
    return () => {
      observer.disconnect();
      view.removeEventListener("scroll", onScroll);
      view.removeEventListener("click", onClick, true);
    };
  }, []);

  const catchUp = useCallback(() => moves.current?.catchUp(), []);
  const reveal = useCallback((run: string) => moves.current?.reveal(run), []);
  return { scroller, missed, catchUp, reveal };
}
