// What lies over a place on the page, and what lies under it.
import { type Box, common, height, holds, meet, pointIn, width } from "./box";
import { canvasOf, canvasOwner, type Ground, LEAST_OPACITY, laidOn, opacityOf } from "./ground";
import { densityOf, type Paint, Paints, rankOf } from "./paints";
import { type Reaches, type Scroller, viewport } from "./reach";
import { contains, floats, type Scene, type View } from "./scene";
import { compare } from "./stacking";

/** What makes a floating box a dialog, a menu or a banner, which a person can put away. */
const POPUP =
  "dialog, [popover], button, input, select, [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip], [role=button]";

/** An ancestor's background lies behind an element, unless a negative z-index sinks that. */
const isBehind = (paint: Paint, view: View) => !paint.pseudo && contains(paint.view, view);

export class Layers {
  readonly paints: Paints;
  private readonly canvas: Ground;
  private readonly viewport = viewport();
  private readonly popups = new Map<View, boolean>();
  private readonly searched = new Set<View>();

  constructor(
    scene: Scene,
    private readonly reaches: Reaches,
    behind: Ground,
  ) {
    this.paints = new Paints(scene, canvasOwner(scene));
    this.canvas = canvasOf(scene, scene.root ? reaches.of(scene.root).filter : "", behind);
  }

  /** Whether anything but an element's own ancestors is painted along a line of it. */
  crowded(view: View, line: Box): boolean {
    return this.paints.along(line)?.some((paint) => !isBehind(paint, view)) ?? false;
  }

  /** Looks for the ::before and ::after of an element's other ancestors, which cost too much to seek everywhere. Returns false if it has before. */
  searchAround(view: View): boolean {
    if (this.searched.has(view)) return false;
    for (let v: View | undefined = view; v && !this.searched.has(v); v = v.parent) {
      this.searched.add(v);
      if (v.position === "static") this.paints.addPseudos(v, this.reaches.of(v).fixed);
    }
    return true;
  }

  /** The boxes at a point of an element. Outside its scroll box, the whole box stands in for the point. */
  private stack(view: View, point: Box): [Paint, Box][] | undefined {
    const found: [Paint, Box][] = [];
    const { innerScroller, fixed } = this.reaches.of(view);
    let spot = point;
    for (let scroller: Scroller | undefined = innerScroller; ; scroller = scroller.outer) {
      const middle = pointIn(spot);
      const paints = this.paints.along(middle);
      if (!paints) return undefined;
      for (const paint of paints) if (this.drawnAt(paint, middle, scroller)) found.push([paint, spot]);
      if (scroller) {
        spot = scroller.window;
        continue;
      }
      // Scrolling brings the spot into the viewport, and so over what is fixed there.
      const y = Math.min(Math.max(middle.top, 1), this.viewport.bottom - 1);
      if (fixed || y === middle.top || !this.paints.fixed.length) return found;
      const inView = { ...middle, top: y, bottom: y };
      for (const paint of this.paints.fixed)
        if (meet(paint.box, inView) && this.drawnAt(paint, inView, undefined)) found.push([paint, spot]);
      return found;
    }
  }

  private drawnAt(paint: Paint, point: Box, scroller: Scroller | undefined): boolean {
    const reach = this.reaches.of(paint.view);
    return reach.scroller === scroller && reach.opacity > 0 && meet(reach.own, point);
  }

  /** What hides a point of an element for good, and else the colours under it. `rankIn` ranks its box or its text. */
  at(view: View, point: Box, rankIn: (view: View) => number[]): { cover?: Paint; ground: Ground } {
    const stack = this.stack(view, point);
    if (!stack?.length) return { ground: stack && this.canvas };
    // Ranks take many styles to work out, and most text lies only on its ancestors.
    const plain = !this.reaches.of(view).sunk && stack.every(([paint]) => isBehind(paint, view));
    const rank = plain ? undefined : rankIn(view);
    stack.sort(([a], [b]) => (rank ? compare(rankOf(a), rankOf(b)) : a.view.order - b.view.order));
    let ground = this.canvas;
    let through = 1;
    for (const [paint, spot] of stack) {
      const reach = this.reaches.of(paint.view);
      if (rank && compare(rankOf(paint), rank) > 0) {
        if (reach.moving || !holds(common(paint.box, reach.own), spot) || this.givesWay(paint, view, spot))
          continue;
        through *= 1 - densityOf(paint) * opacityOf(paint, reach);
        if (through < LEAST_OPACITY) return { cover: paint, ground };
      } else {
        // An ancestor fades together with what it holds, and that is counted once, in the text's own opacity.
        ground = laidOn(ground, paint, reach, isBehind(paint, view) ? 1 : opacityOf(paint, reach));
      }
    }
    return { ground };
  }

  /** Whether a person can get a box out of the way, by scrolling or by closing it. */
  private givesWay(paint: Paint, under: View, spot: Box): boolean {
    if (this.reaches.of(paint.view).fixed && !this.reaches.of(under).fixed) {
      const page = document.scrollingElement ?? document.documentElement;
      const swept = {
        ...spot,
        top: spot.top - (page.scrollHeight - page.clientHeight - scrollY),
        bottom: spot.bottom + scrollY,
      };
      if (!holds(paint.box, swept)) return true;
    }
    // Nobody puts behind the page what is meant to be read later.
    if (this.reaches.of(under).sunk) return false;
    for (let v: View | undefined = paint.view; v && !contains(v, under); v = v.parent)
      if (v.position === "sticky" || (floats(v) && this.isPopup(v))) return true;
    return false;
  }

  private isPopup(view: View): boolean {
    let is = this.popups.get(view);
    if (is === undefined) {
      const box = view.el.getBoundingClientRect();
      // A dialog's backdrop, or the screen of a page that is busy.
      const screens = view.position === "fixed" && width(box) * height(box) > (innerWidth * innerHeight) / 2;
      is =
        screens ||
        view.el.matches(POPUP) ||
        view.el.querySelector(view.position === "fixed" ? `${POPUP}, a[href]` : POPUP) !== null;
      this.popups.set(view, is);
    }
    return is;
  }
}
