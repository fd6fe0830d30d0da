// Says where a control is drawn, without scrolling to it or changing anything.
import { surfacesOf } from "./aim";
import { elementOf } from "./registry";

/** The box of an element in this document's viewport, and that viewport's size. A frame's box is that of its content. */
export function box({ id }: { id: number }) {
  const el = elementOf(id);
  const area = (r: DOMRect) => r.width * r.height;
  const [largest] = surfacesOf(el)
    .map((surface) => surface.getBoundingClientRect())
    .filter((r) => r.width > 1 && r.height > 1)
    .sort((a, b) => (el.matches("[type=checkbox], [type=radio]") ? area(b) - area(a) : 0));
  if (!largest) return null;
  const inset = el.matches("iframe, frame") ? el : { clientLeft: 0, clientTop: 0 };
  return {
    x: largest.x + inset.clientLeft,
    y: largest.y + inset.clientTop,
    width: largest.width,
    height: largest.height,
    viewWidth: innerWidth,
    viewHeight: innerHeight,
  };
}
