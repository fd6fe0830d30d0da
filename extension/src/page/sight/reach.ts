// Where, and how strongly, an element can be drawn, given all that is around it and any scrolling.
import { ANYWHERE, type Box, boxOf, clipOf, clipPathOf, common, height, NOWHERE, width } from "./box";
import { amounts, coloursIn } from "./colour";
import { floats, nearest, onTop, type Scene, type View } from "./scene";

/** A scroll box that is smaller shows nothing that can be read. */
const SMALLEST_WINDOW = 10;
/** From this blur on, in pixels, no text of an ordinary size can be read. */
const MOST_BLUR = 4;
/** An animation that ends within this time is taken as ended. */
const SOON = 3000;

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

function facesAway(view: View): boolean {
  let turns = 0;
  for (
    let v: View | undefined = view;
    v && (v === view || v.style.transformStyle === "preserve-3d");
    v = v.parent
  )
    if (new DOMMatrix(v.style.transform).m33 < 0) turns++;
  return turns % 2 === 1;
}

function maskedOut({ style }: View): boolean {
  const mask = style.maskImage;
  if (mask === "none" || !mask) return false;
  return (
    /(^| )0(px|%)/.test(style.maskSize) ||
    (!mask.includes("url(") && coloursIn(mask).every((c) => c[3] < 0.1))
  );
}

/**
 * Whether it waits below the fold to fade in. A page could fake the signs, but gains no more than
 * by plain text down there.
 */
function awaitsScroll(view: View): boolean {
  const { el, style } = view;
  if (
    floats(view) ||
    !/opacity|all/.test(style.transitionProperty) ||
    !Number.parseFloat(style.transitionDuration)
  )
    return false;
  const marked = el.hasAttribute("data-aos") || /reveal|fade|animate/i.test(el.getAttribute("class") ?? "");
  return (marked || style.transform !== "none") && boxOf(el).top >= innerHeight;
}

export class Reaches {
  private page: Reach | undefined;

  constructor(private readonly scene: Scene) {}

  of(view: View): Reach {
    view.reach ??= this.workOut(view);
    return view.reach;
  }

  private workOut(view: View): Reach {
    this.page ??= pageReach();
    const outer = view.parent && !onTop(view) ? this.of(view.parent) : this.page;
    const { el, style } = view;
    const reach = { ...outer, own: outer.inner, scroller: outer.innerScroller };
    if (view.display === "contents") return reach;
    if (floats(view)) this.escape(view, reach, this.page);

    let opacity = Number(style.opacity);
    if (this.scene.animations.size) opacity = this.animated(view, reach) ?? opacity;
    if (opacity === 0 && awaitsScroll(view)) opacity = 1;
    const filter = style.filter;
    if (filter !== "none") {
      reach.filter = `${filter} ${outer.filter}`;
      opacity = amounts(filter, "opacity").reduce((a, b) => a * b, opacity);
      if (
        Math.hypot(...amounts(reach.filter, "blur")) >= MOST_BLUR &&
        (view.children.length || view.tag === "iframe")
      )
        opacity = 0;
    }
    const boxed = view.display !== "inline";
    if (maskedOut(view) || (boxed && style.backfaceVisibility === "hidden" && facesAway(view))) opacity = 0;
    reach.opacity *= opacity;

    const cut = (to: Box) => {
      reach.cut = common(reach.cut, to);
      reach.own = common(reach.own, to);
    };
    const path = style.clipPath;
    if (path !== "none") cut(clipPathOf(path, el));
    if (floats(view) && style.clip !== "auto") cut(clipOf(style.clip, boxOf(el)));
    reach.inner = reach.own;
    reach.innerScroller = reach.scroller;
    if ((boxed || view.tag === "svg") && view.children.length) this.overflow(view, reach);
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

  /** The opacity that its animations are about to give it. */
  private animated(view: View, reach: Reach): number | undefined {
    let opacity: number | undefined;
    for (const animation of this.scene.animations.get(view.el) ?? []) {
      const effect = animation.effect as KeyframeEffect;
      const { endTime, localTime, duration } = effect.getComputedTiming();
      const ends = Number(endTime) - Number(localTime) < SOON;
      const frames = effect.getKeyframes();
      const opacities = frames.filter((f) => f.opacity !== undefined).map((f) => Number(f.opacity));
      // It blinks, or scrolling drives it.
      const recurs = (endTime === Infinity && Number(duration) < SOON) || typeof endTime !== "number";
      if (opacities.length && ends) opacity = frames.at(-1)?.opacity === undefined ? 1 : opacities.at(-1);
      else if (opacities.length && recurs) opacity = Math.max(...opacities);
      const shifts =
        /^(transform|translate|scale|top|left|right|bottom|(max)?(height|width)|margin|clip|grid)/i;
      if (ends && frames.some((f) => Object.keys(f).some((name) => shifts.test(name)))) reach.moving = true;
    }
    return opacity;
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
