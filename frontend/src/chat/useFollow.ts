import { useCallback, useEffect, useRef, useState } from "react";

/** How near the end, in pixels, still counts as being there. */
const slack = 24;

/** What is out of view and worth a way back to. */
type Missed = "card" | "end" | undefined;

function hiddenCard(view: HTMLElement): Element | undefined {
  const { top, bottom } = view.getBoundingClientRect();
  return [...view.querySelectorAll("[data-waiting-card]")].find((card) => {
    const box = card.getBoundingClientRect();
    return box.bottom < top + 2 * slack || box.top > bottom - 2 * slack;
  });
}

/**
 * Keeps a conversation at its end as it grows. Once the user scrolls away, it
 * holds what they are reading still instead, which WebKit does not do by itself.
 */
export function useFollow() {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const [missed, setMissed] = useState<Missed>();

  useEffect(() => {
    const view = scroller.current;
    if (!view?.firstElementChild) return;
    let anchor: { run: HTMLElement; top: number } | undefined;
    let lastTop = view.scrollTop;
    let unfolding = false;

    const gap = () => view.scrollHeight - view.scrollTop - view.clientHeight;
    const takeNote = () => {
      const run = [...view.querySelectorAll("article")].find(
        (it) => it.offsetTop + it.offsetHeight > view.scrollTop,
      );
      anchor = run && { run, top: run.offsetTop };
      lastTop = view.scrollTop;
      setMissed(
        hiddenCard(view) ? "card" : !following.current && gap() > view.clientHeight / 2 ? "end" : undefined,
      );
    };
    const onScroll = () => {
      // Content may have grown since the scroll, so only a move upwards lets go.
      if (gap() <= slack) following.current = true;
      else if (view.scrollTop < lastTop) following.current = false;
      takeNote();
    };
    const onResize = () => {
      if (unfolding) following.current = gap() <= slack;
      unfolding = false;
      if (following.current) view.scrollTop = view.scrollHeight;
      else if (anchor?.run.isConnected) view.scrollTop += anchor.run.offsetTop - anchor.top;
      takeNote();
    };
    // Details that the user unfolds must not slide away from under the pointer.
    const onClick = ({ target }: Event) => {
      unfolding = target instanceof Element && target.closest('[aria-expanded="false"]') !== null;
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

  const toEnd = useCallback(() => {
    following.current = true;
    if (scroller.current) scroller.current.scrollTop = scroller.current.scrollHeight;
  }, []);

  /** Goes to the end, and from there to a card that waits further up. */
  const catchUp = useCallback(() => {
    toEnd();
    const card = scroller.current && hiddenCard(scroller.current);
    if (!card) return;
    following.current = false;
    card.scrollIntoView({ block: "center" });
  }, [toEnd]);

  return { scroller, missed, toEnd, catchUp };
}
