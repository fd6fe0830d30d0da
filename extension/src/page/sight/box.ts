// Rectangles, in the viewport's pixels, and those that clipping leaves.

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const NOWHERE: Box = { left: 0, top: 0, right: 0, bottom: 0 };
export const ANYWHERE: Box = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** A DOMRect asks the browser for each of its sides, each time. */
function plain({ left, top, right, bottom }: Box): Box {
  return { left, top, right, bottom };
}

export function boxOf(el: Element): Box {
  return plain(el.getBoundingClientRect());
}

export function boxesOf(of: Element | Range): Box[] {
  const rects = of.getClientRects();
  const boxes: Box[] = [];
  for (let i = 0, n = rects.length; i < n; i++) boxes.push(plain(rects[i] as DOMRect));
  return boxes;
}

export const width = (b: Box) => b.right - b.left;
export const height = (b: Box) => b.bottom - b.top;

export function common(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function meet(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function holds(outer: Box, inner: Box): boolean {
  return (
    outer.left <= inner.left + 1 &&
    outer.top <= inner.top + 1 &&
    outer.right >= inner.right - 1 &&
    outer.bottom >= inner.bottom - 1
  );
}

/** The point at fractions of a box's width and height. */
export function pointIn(b: Box, across = 0.5, down = 0.5): Box {
  const [x, y] = [b.left + width(b) * across, b.top + height(b) * down];
  return { left: x, top: y, right: x, bottom: y };
}

/** A computed length: pixels, a percentage, or a calc() that adds the two. */
function length(css: string, whole: number): number {
  const terms = [...css.replace(/([+-]) /g, "$1").matchAll(/([+-]?[\d.]+(?:e[+-]?\d+)?)(px|%)/g)];
  if (!terms.length) return Number.NaN;
  return terms.reduce((sum, [, n, unit]) => sum + Number(n) * (unit === "%" ? whole / 100 : 1), 0);
}

const lengthsIn = (css: string) => css.match(/calc\([^)]*\)|[^\s,]+/g) ?? [];

/** What the `clip` property leaves of a box. */
export function clipOf(css: string, b: Box): Box {
  const [top, right, bottom, left] = css.slice("rect(".length).split(/[, ]+/).map(Number.parseFloat);
  const side = (from: number, offset: number | undefined, auto: number) =>
    offset === undefined || Number.isNaN(offset) ? auto : from + offset;
  return {
    left: side(b.left, left, b.left),
    top: side(b.top, top, b.top),
    right: side(b.left, right, b.right),
    bottom: side(b.top, bottom, b.bottom),
  };
}

function around(points: number[][], b: Box): Box {
  const [xs, ys] = [points.map((p) => p[0] ?? 0), points.map((p) => p[1] ?? 0)];
  return {
    left: b.left + Math.min(...xs),
    top: b.top + Math.min(...ys),
    right: b.left + Math.max(...xs),
    bottom: b.top + Math.max(...ys),
  };
}

function shapeBox(shape: string, args: string, b: Box): Box {
  const [w, h] = [width(b), height(b)];
  if (shape === "inset") {
    const [top = "", right = top, bottom = top, left = right] = lengthsIn(args.split(" round ")[0] ?? "");
    return {
      left: b.left + length(left, w),
      top: b.top + length(top, h),
      right: b.right - length(right, w),
      bottom: b.bottom - length(bottom, h),
    };
  }
  if (shape === "polygon") {
    const corners = args
      .split(",")
      .map(lengthsIn)
      .filter((pair) => pair.length === 2)
      .slice(0, 1000);
    const points = corners.map(([x = "", y = ""]) => [length(x, w), length(y, h)]);
    const area = points.reduce((sum, [x = 0, y = 0], i) => {
      const [nextX = 0, nextY = 0] = points[(i + 1) % points.length] ?? [];
      return sum + (x * nextY - nextX * y) / 2;
    }, 0);
    return Math.abs(area) < 16 ? NOWHERE : around(points, b);
  }
  if (shape === "path") return (args.match(/[\d.]+/g) ?? []).every((n) => Number(n) < 4) ? NOWHERE : ANYWHERE;
  if (shape !== "circle" && shape !== "ellipse") return ANYWHERE;
  const [radii = "", centre = "50% 50%"] = args.split(/ ?\bat /);
  const [across = "", down = across] = lengthsIn(radii);
  const [x = 0, y = 0] = lengthsIn(centre).map((c, i) => length(c, i ? h : w));
  const diagonal = Math.hypot(w, h) / Math.SQRT2;
  const [rx, ry] = [
    length(across, shape === "circle" ? diagonal : w),
    length(down, shape === "circle" ? diagonal : h),
  ];
  return around(
    [
      [x - rx, y - ry],
      [x + rx, y + ry],
    ],
    b,
  );
}

/** The bounds of what a `clip-path` leaves of an element. A shape that is not understood leaves all. */
export function clipPathOf(css: string, el: Element): Box {
  const [, shape = "", args = ""] = /^(\w+)\((.*)\)/.exec(css) ?? [];
  if (shape === "url") {
    const path = (el.getRootNode() as Document).getElementById(/#([^"]*)/.exec(args)?.[1] ?? "");
    const flat = (e: Element) => ["width", "height", "r"].some((size) => e.getAttribute(size) === "0");
    return path?.localName === "clipPath" && [...path.children].every(flat) ? NOWHERE : ANYWHERE;
  }
  const left = shapeBox(shape, args, boxOf(el));
  return Number.isNaN(width(left) + height(left)) ? ANYWHERE : left;
}
