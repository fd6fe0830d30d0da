import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "react-aria-components";
import { count } from "../../components/format";

/**
 * The foot of a card, which stays in view while a tall card scrolls behind it.
 * So that this hides nothing, it counts the card's lines that have not been in view yet.
 */
export function Footer({ children }: { children: ReactNode }) {
  const foot = useRef<HTMLDivElement>(null);
  const [unseen, setUnseen] = useState<{ lines: number; first: Element; above: boolean }>();

  useEffect(() => {
    const card = foot.current?.closest("section");
    const view = card?.closest("[data-scroller]");
    if (!card || !view) return;
    // A line may be taller than the view, so each of its ends is seen by itself.
    const tops = new WeakSet<Element>();
    const bottoms = new WeakSet<Element>();
    const look = () => {
      const frame = view.getBoundingClientRect();
      const end = Math.min(frame.bottom, foot.current?.getBoundingClientRect().top ?? 0);
      const inView = (y: number) => y >= frame.top - 1 && y <= end + 1;
      const left = [...card.querySelectorAll("[data-line]")].filter((line) => {
        const { top, bottom } = line.getBoundingClientRect();
        if (inView(top)) tops.add(line);
        if (inView(bottom)) bottoms.add(line);
        return !tops.has(line) || !bottoms.has(line);
      });
      const [first] = left;
      setUnseen(
        first && {
          lines: left.length,
          first,
          above: !tops.has(first) && first.getBoundingClientRect().top < frame.top,
        },
      );
    };
    // The look waits for the frame, by when the conversation has brought the card to its place.
    let frame = 0;
    const lookSoon = () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(look);
    };
    const observer = new ResizeObserver(lookSoon);
    for (const box of [card, view, view.firstElementChild]) if (box) observer.observe(box);
    view.addEventListener("scroll", lookSoon);
    return () => {
      cancelAnimationFrame(frame);
      observer.disconnect();
      view.removeEventListener("scroll", lookSoon);
    };
  }, []);

  function showNext() {
    const view = foot.current?.closest("[data-scroller]");
    if (!view || !unseen || !foot.current) return;
    const { top } = view.getBoundingClientRect();
    const distance = unseen.first.getBoundingClientRect().top - top - 16;
    const page = Math.max(foot.current.getBoundingClientRect().top - top - 32, 32);
    view.scrollTop += unseen.above || distance > 1 ? distance : page;
  }

  const Arrow = unseen?.above ? ArrowUp : ArrowDown;
  return (
    <div
      ref={foot}
      className="sticky bottom-0 flex flex-col gap-2 rounded-b-2xl border-t bg-canvas px-5 py-3"
    >
      <div role="status" className="absolute -top-3.5 left-1/2 -translate-x-1/2">
        {unseen && (
          <Button
            onPress={showNext}
            className="flex h-6 select-none items-center gap-1 whitespace-nowrap rounded-full bg-signal px-2.5 font-semibold text-on-signal text-xs shadow-high"
          >
            <Arrow size={13} />
            {count(unseen.lines, "line")} not seen yet
          </Button>
        )}
      </div>
      {children}
    </div>
  );
}
