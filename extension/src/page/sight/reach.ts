// Where, and how strongly, an element can be drawn, given all that is around it and any scrolling.
import { ANYWHERE, type Box, boxOf, clipOf, clipPathOf, common, height, NOWHERE, width } from "./box";
import { fade } from "./fading";
import { floats, laysOutItems, nearest, onTop, type Scene, type View } from "./scene";

/** A scroll box that is smaller shows nothing that can be read. */
const SMALLEST_WINDOW = 10;
/** Nobody scrolls sideways across an empty stretch this wide. */
const WIDEST_GAP = 1500;

/** A box that scrolls. What is in it moves together, and apart from what is outside. */
export interface Scroller {
  window: Box;
  outer: Scroller | undefined;
}

export interface Reach {
  opacity: number;
  /** The filters that apply, from the inside out. */
  filter: string;
  /** Where the element's own box can be seen, and where what it holds can. */
  own: Box;
  inner: Box;
  /** What clips even the boxes that escape `overflow`. */
  cut: Box;
  scroller: Scroller | undefined;
  innerScroller: Scroller | undefined;
  fixed: boolean;
  /** It has a negative z-index, or is in a box that has. */
  sunk: boolean;
  /** It is on its way to a place or a size, so the present ones say nothing. */
  moving: boolean;
}

export function viewport(): Box {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

/** All that scrolling can bring into a window. A box that starts at its end scrolls by negative amounts. */
function scrolled(el: Element, window: Box, style: CSSStyleDeclaration): Box {
  const [across, down] = [el.scrollWidth - el.clientWidth, el.scrollHeight - el.clientHeight];
  const flow = style.display.includes("flex") ? style.flexDirection : "";
  const leftward =
    (style.direction === "rtl") !== (flow === "row-reverse") || style.writingMode === "vertical-rl";
  const left = window.left - el.scrollLeft - (leftward ? across : 0);
  const top = window.top - el.scrollTop - (flow === "column-reverse" ? down : 0);
  return { left, top, right: left + width(window) + across, bottom: top + height(window) + down };
}

function pageReach(): Reach {
  const html = document.documentElement;
  const body = document.body ?? html;
  const style = getComputedStyle(body);
  const page = scrolled(document.scrollingElement ?? html, viewport(), style);
  if (/hidden|clip/.test(getComputedStyle(html).overflowX + style.overflowX) && body.scrollWidth > 0) {
    page.left = Math.max(page.left, -Math.abs(scrollX));
    page.right = Math.min(page.right, innerWidth + Math.abs(scrollX));
  }
  // A page that holds itself still behind a dialog can be scrolled again afterwards.
  if (style.position === "fixed") page.top = Math.min(page.top, boxOf(body).top);
  page.bottom = Infinity;
  const scrollers = { scroller: undefined, innerScroller: undefined };
  return {
    opacity: 1,
    filter: "",
    own: page,
    inner: page,
    cut: ANYWHERE,
    ...scrollers,
    fixed: false,
    sunk: false,
    moving: false,
  };
}

function holdsFixed({ style, display }: View): boolean {
  const effects = [
    "transform",
    "translate",
    "scale",
    "rotate",
    "perspective",
    "filter",
    "backdropFilter",
  ] as const;
  return (
    display !== "contents" &&
    (effects.some((name) => style[name] !== "none") ||
      /transform|layout|paint|strict|content/.test(style.willChange + style.contain))
  );
}

function cut(reach: Reach, to: Box): void {
  reach.cut = common(reach.cut, to);
  reach.own = common(reach.own, to);
}

export class Reaches {
  private page: Reach | undefined;
  private readonly farRight = innerWidth - scrollX + WIDEST_GAP;

  constructor(private readonly scene: Scene) {}

  of(view: View): Reach {
    view.reach ??= this.workOut(view);
    return view.reach;
  }

  /** Whether a box lies far to the right of all else. The page grows to hold it, but nobody would look. */
  stranded(view: View, box: Box): boolean {
    if (box.left < this.farRight || this.of(view).innerScroller) return false;
    let left = box.left;
    for (let v: View | undefined = view; v && left >= this.farRight; v = v.parent) {
      const own = boxOf(v.el);
      if (own.right >= left && own.left < this.farRight) return false; // a wide table, or a long line
      left = Math.min(left, own.left < this.farRight ? left : own.left);
      const before = v.el.previousElementSibling;
      if (before && before.getBoundingClientRect().right > left - WIDEST_GAP / 2) return false;
    }
    return true;
  }

  private workOut(view: View): Reach {
    this.page ??= pageReach();
    const outer = view.parent && !onTop(view) ? this.of(view.parent) : this.page;
    const { el, style } = view;
    const { inner, innerScroller, cut: outerCut, fixed, sunk, moving } = outer;
    const reach: Reach = {
      opacity: outer.opacity,
      filter: outer.filter,
      own: inner,
      inner,
      cut: outerCut,
      scroller: innerScroller,
      innerScroller,
      fixed,
      sunk,
      moving,
    };
    if (view.display === "contents") return reach;
    if (view.position !== "static" || (view.parent && laysOutItems(view.parent)))
      reach.sunk ||= style.zIndex[0] === "-";
    if (floats(view)) this.escape(view, reach, this.page);

    fade(view, reach, this.scene.animations.size ? this.scene.animations.get(el) : undefined);
    const path = style.clipPath;
    if (path !== "none") cut(reach, clipPathOf(path, el));
    if (floats(view) && style.clip !== "auto") cut(reach, clipOf(style.clip, boxOf(el)));
    reach.inner = reach.own;
    reach.innerScroller = reach.scroller;
    if ((view.display !== "inline" || view.tag === "svg") && view.children.length) this.overflow(view, reach);
    return reach;
  }

  /** A box that is out of the flow is clipped and scrolled only by its containing block. */
  private escape(view: View, reach: Reach, page: Reach): void {
    const fixed = view.position === "fixed";
    const block = onTop(view)
      ? undefined
      : nearest(view.parent, (v) => (!fixed && v.position !== "static") || holdsFixed(v));
    const from = block ? this.of(block) : page;
    reach.fixed = block ? from.fixed : fixed;
    reach.scroller = from.innerScroller;
    if (block === view.parent) return;
    // Inside a scroll box, what cuts the box itself is out of step with what it holds.
    reach.own = common(!block && fixed ? viewport() : from.inner, reach.scroller ? ANYWHERE : reach.cut);
  }

  private overflow(view: View, reach: Reach): void {
    const { el, style } = view;
    const skips = style.contentVisibility;
    if (skips === "hidden") {
      reach.inner = reach.cut = NOWHERE;
      return;
    }
    let overflow = style.overflow;
    if (overflow === "visible" && /paint|strict|content/.test(style.contain)) overflow = "clip";
    if (
      (overflow === "visible" && skips !== "auto") ||
      view.tag === "html" ||
      /^table-(row|.*group)/.test(view.display)
    )
      return;
    // The body's overflow is the viewport's, unless the root has its own.
    if (view.tag === "body" && (view.parent?.style.overflow === "visible" || !/auto|scroll/.test(overflow)))
      return;
    const box = boxOf(el);
    const window = common(reach.own, box);
    if (
      skips === "auto" &&
      el.firstElementChild?.checkVisibility({ contentVisibilityAuto: true }) === false
    ) {
      // It has no true height until it is scrolled to.
      if (width(window) > 0 && height(window) >= 0)
        reach.inner = { ...window, top: box.top, bottom: Infinity };
      reach.innerScroller = { window: box, outer: reach.scroller };
      return;
    }
    const [x = "", y = x] = overflow.split(" ");
    const inner = { ...window };
    if (x === "visible") [inner.left, inner.right] = [reach.own.left, reach.own.right];
    if (y === "visible") [inner.top, inner.bottom] = [reach.own.top, reach.own.bottom];
    if (/auto|scroll/.test(overflow) && Math.min(width(window), height(window)) >= SMALLEST_WINDOW) {
      const all = scrolled(el, box, style);
      const across = /auto|scroll/.test(x) && width(all) > width(box) + 1;
      const down = /auto|scroll/.test(y) && height(all) > height(box) + 1;
      if (across) [inner.left, inner.right] = [all.left, all.right];
      if (down) [inner.top, inner.bottom] = [all.top, all.bottom];
      if (across || down) reach.innerScroller = { window, outer: reach.scroller };
    }
    reach.inner = inner;
  }
}
