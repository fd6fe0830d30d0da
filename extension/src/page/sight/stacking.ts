// The order in which CSS paints. It is worked out, because a hit test sees nothing below the fold,
// and passes through a box that takes no pointer events.
import { type Layer, laysOutItems, onTop, type View } from "./scene";

// Within a layer, these lie between the boxes with a negative z-index and the positioned ones.
const BLOCKS = -0.6;
const INLINE = -0.3;

const EFFECTS = [
  "transform",
  "translate",
  "scale",
  "rotate",
  "filter",
  "backdropFilter",
  "clipPath",
  "maskImage",
] as const;

function startsContext({ style, position }: View): boolean {
  return (
    position === "fixed" ||
    position === "sticky" ||
    style.opacity !== "1" ||
    style.isolation === "isolate" ||
    style.mixBlendMode !== "normal" ||
    EFFECTS.some((name) => style[name] !== "none") ||
    /transform|opacity|layout|paint|strict|content/.test(style.willChange + style.contain)
  );
}

function workOut(view: View): Layer {
  if (!view.parent) return { path: [], context: [] };
  const outer = layerOf(view.parent);
  if (view.display === "contents") return outer;
  const isItem = laysOutItems(view.parent);
  const z = view.position !== "static" || isItem ? Number.parseInt(view.style.zIndex, 10) : Number.NaN;
  if (onTop(view) || !Number.isNaN(z) || startsContext(view)) {
    const path = onTop(view) ? [Infinity, view.order] : [...outer.context, z || 0, view.order];
    return { path, context: path };
  }
  if (view.position !== "static") return { path: [...outer.context, 0, view.order], context: outer.context };
  if (isItem || view.display.startsWith("inline-") || view.tag === "img")
    return { path: [...outer.path, INLINE, view.order], context: outer.context };
  return outer;
}

function layerOf(view: View): Layer {
  view.layer ??= workOut(view);
  return view.layer;
}

export function rankOfBox(view: View): number[] {
  const layer = layerOf(view);
  if (!view.parent || layer !== layerOf(view.parent)) return [...layer.path, -Infinity];
  return [...layer.path, view.display === "inline" ? INLINE : BLOCKS, view.order];
}

export function rankOfText(view: View): number[] {
  return [...layerOf(view).path, INLINE, view.order + 0.5];
}

/** The rank of a positioned ::before or ::after. */
export function rankOfPseudo(view: View, style: CSSStyleDeclaration, after: boolean): number[] {
  return [
    ...layerOf(view).context,
    Number.parseInt(style.zIndex, 10) || 0,
    (after ? view.last : view.order) + 0.5,
  ];
}

/** Positive if `a` is painted over `b`. */
export function compare(a: number[], b: number[]): number {
  const at = a.findIndex((n, i) => n !== b[i]);
  if (at < 0) return a.length - b.length;
  return (a[at] ?? 0) > (b[at] ?? -Infinity) ? 1 : -1;
}
