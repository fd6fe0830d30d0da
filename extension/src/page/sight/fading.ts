// How strongly an element is drawn, by its own styles and animations.
import { boxOf } from "./box";
import { amounts, coloursIn } from "./colour";
import type { Reach } from "./reach";
import { floats, type View } from "./scene";

/** From this blur on, in pixels, no text of an ordinary size can be read. */
const MOST_BLUR = 4;
/** How far from its place, in pixels, a box waits that will slide in. */
const LONGEST_SLIDE = 120;
/** An animation that ends within this time is taken as ended. */
const SOON = 3000;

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
  if (floats(view)) return false;
  const eases =
    /opacity|all/.test(style.transitionProperty) && Number.parseFloat(style.transitionDuration) > 0;
  const marked = el.hasAttribute("data-aos") || /reveal|fade|animate/i.test(el.getAttribute("class") ?? "");
  const { e: across, f: down } = new DOMMatrix(style.transform);
  const slides = Math.hypot(across, down) > 0 && Math.hypot(across, down) <= LONGEST_SLIDE;
  return ((eases && marked) || slides) && boxOf(el).top >= innerHeight;
}

/** The opacity that its animations are about to give it. */
function animated(animations: Animation[], reach: Reach): number | undefined {
  let opacity: number | undefined;
  for (const animation of animations) {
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

/** Adds an element's own opacity and filters to those that it is under. */
export function fade(view: View, reach: Reach, animations: Animation[] | undefined): void {
  const style = view.style;
  let opacity = (animations && animated(animations, reach)) ?? Number(style.opacity);
  if (opacity === 0 && awaitsScroll(view)) opacity = 1;
  const filter = style.filter;
  if (filter !== "none") {
    reach.filter = `${filter} ${reach.filter}`;
    opacity = amounts(filter, "opacity").reduce((a, b) => a * b, opacity);
    // A blurred box with nothing in it is still a ground for others.
    const holdsText =
      view.children.length > 0 || view.tag === "iframe" || view.tag === "input" || view.tag === "textarea";
    if (holdsText && Math.hypot(...amounts(reach.filter, "blur")) >= MOST_BLUR) opacity = 0;
  }
  const turned = view.display !== "inline" && style.backfaceVisibility === "hidden" && facesAway(view);
  reach.opacity *= turned || maskedOut(view) ? 0 : opacity;
}
