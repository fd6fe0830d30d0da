// Scrolling, and dragging by the HTML drag-and-drop events.
import { closest } from "./dom";
import { elementOf } from "./registry";

function canScroll(el: Element): boolean {
  return el.scrollHeight > el.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(el).overflowY);
}

/** The page itself or, in an app that pins the page, its largest scroll area. */
function mainScroller(): Element {
  const page = document.scrollingElement ?? document.documentElement;
  if (page.scrollHeight > page.clientHeight + 1) return page;
  const area = (el: Element) => el.clientWidth * el.clientHeight;
  return [...document.querySelectorAll("*")].filter(canScroll).sort((a, b) => area(b) - area(a))[0] ?? page;
}

export type Way = "up" | "down" | "top" | "bottom" | "left" | "right" | "";

/** With no way, it brings the element into view. Returns how far down the area is then, in percent. */
export function scroll({ id, way }: { id: number; way: Way }): { moved: boolean; percent: number } {
  const el = id ? elementOf(id) : null;
  const area = closest(el, (e) => e !== document.body && canScroll(e)) ?? mainScroller();
  const [top, left] = [area.scrollTop, area.scrollLeft];
  const [high, wide] = [area.clientHeight * 0.9, area.clientWidth * 0.9];
  if (way === "") el?.scrollIntoView({ block: "center", behavior: "instant" });
  else {
    const by = {
      up: [-high, 0],
      down: [high, 0],
      top: [-top, 0],
      bottom: [area.scrollHeight, 0],
      left: [0, -wide],
      right: [0, wide],
    }[way];
    area.scrollBy({ top: by[0], left: by[1], behavior: "instant" });
  }
  const room = area.scrollHeight - area.clientHeight;
  return {
    moved: top !== area.scrollTop || left !== area.scrollLeft,
    percent: room > 0 ? Math.round((100 * area.scrollTop) / room) : 100,
  };
}

/** Waits until the page has drawn twice, which is when scroll listeners and observers have run. */
export function drawn(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(() => resolve()));
    setTimeout(resolve, 250);
  });
}

/** No channel for trusted input starts a native drag, so its events are made here. Returns false if the element takes none. */
export async function dragNatively({ id, to }: { id: number; to: number }): Promise<boolean> {
  const source = closest(elementOf(id), (e) => e.getAttribute("draggable") === "true");
  if (!source) return false;
  const target = elementOf(to);
  const dataTransfer = new DataTransfer();
  const send = (el: Element, type: string) => {
    const box = el.getBoundingClientRect();
    const at = { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2 };
    return el.dispatchEvent(
      new DragEvent(type, { bubbles: true, cancelable: true, composed: true, dataTransfer, ...at }),
    );
  };
  send(source, "dragstart");
  await drawn();
  send(target, "dragenter");
  // Only a target that cancels dragover accepts a drop.
  if (!send(target, "dragover")) send(target, "drop");
  send(source, "dragend");
  return true;
}
