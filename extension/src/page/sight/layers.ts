// What lies over a place on the page, and what lies under it.
import { type Box, common, height, holds, meet, pointIn, width } from "./box";
import { CLEAR, type Colour, colourOf, coloursIn, filtered, over } from "./colour";
import { isSolid, type Paint, Paints, rankOf } from "./paints";
import { type Reaches, type Scroller, viewport } from "./reach";
import { contains, floats, nearest, type Scene, type View } from "./scene";
import { compare } from "./stacking";

/** The colours that a place may have, or undefined where a picture makes them unknown. */
export type Ground = Colour[] | undefined;

const DARK_CANVAS: Colour = [18, 18, 18, 1];
const MOST_COLOURS = 16;

/** What makes a floating box a dialog, a menu or a banner, which a person can put away. */
const POPUP =
  "dialog, [popover], button, input, select, [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip], [role=button]";

function painted(ground: Ground, colour: Colour, image: string, opacity: number, filter: string): Ground {
  const fill = filtered(colour, filter);
  const colours = fill[3] * opacity > 0.98 ? [fill] : ground?.map((below) => over(fill, below, opacity));
  if (!image) return colours;
  const stops = coloursIn(image).map((stop) => filtered(stop, filter));
  if (image.includes("url(") || !stops.length) return undefined;
  return stops.length > MOST_COLOURS
    ? undefined
    : colours?.flatMap((below) => stops.map((stop) => over(stop, below, opacity)));
}

export class Layers {
  readonly paints: Paints;
  private readonly canvas: Ground;
  private readonly viewport = viewport();
  private readonly popups = new Map<View, boolean>();
  private readonly searched = new Set<View>();

  /** `behind` is what shows through a page with no background: for a frame, its parent's. */
  constructor(
    scene: Scene,
    private readonly reaches: Reaches,
    behind: Ground,
  ) {
    const paintsAny = (v?: View) =>
      v && (v.style.backgroundColor !== CLEAR || v.style.backgroundImage !== "none");
    const owner = [scene.root, scene.views.get(document.body)].find(paintsAny);
    this.paints = new Paints(scene, owner);
    const scheme = `${scene.root?.style.colorScheme} ${document.querySelector<HTMLMetaElement>("meta[name=color-scheme]")?.content}`;
    // The browser's own page for plain text may be dark too.
    const mayBeDark = scheme.includes("dark") || !document.contentType.includes("html");
    const dark =
      (scheme.includes("dark") && !scheme.includes("light")) ||
      (mayBeDark && matchMedia("(prefers-color-scheme: dark)").matches);
    const filter = scene.root ? reaches.of(scene.root).filter : "";
    this.canvas = dark ? [DARK_CANVAS] : behind?.map((c) => filtered(c, filter));
    if (owner) {
      const image = owner.style.backgroundImage;
      this.canvas = painted(
        this.canvas,
        colourOf(owner.style.backgroundColor),
        image === "none" ? "" : image,
        1,
        filter,
      );
    }
  }

  /** Whether anything but an element's own ancestors may be painted along a line of it. */
  crowded(view: View, line: Box): boolean {
    const foreign = (p: Paint) => p.pseudo !== "" || !contains(p.view, view) || !holds(p.box, pointIn(line));
    return (
      this.paints.along(line).some(foreign) || this.paints.fixed.some((p) => meet(p.box, line) && foreign(p))
    );
  }

  /** Looks for the ::before and ::after of an element's other ancestors, which cost too much to seek everywhere. */
  searchAround(view: View): void {
    for (let v: View | undefined = view; v && !this.searched.has(v); v = v.parent) {
      this.searched.add(v);
      if (v.position === "static") this.paints.addPseudos(v, this.reaches.of(v).fixed);
    }
  }

  /** The boxes at a point of an element. Outside its scroll box, the whole box stands in for the point. */
  private stack(view: View, point: Box): [Paint, Box][] {
    const found: [Paint, Box][] = [];
    const { innerScroller, fixed } = this.reaches.of(view);
    let spot = point;
    for (let scroller: Scroller | undefined = innerScroller; ; scroller = scroller.outer) {
      const middle = pointIn(spot);
      const take = (paint: Paint, at: Box) => {
        const reach = this.reaches.of(paint.view);
        if (
          reach.scroller === scroller &&
          reach.opacity > 0 &&
          meet(reach.own, at) &&
          paint.style.visibility === "visible"
        )
          found.push([paint, spot]);
      };
      for (const paint of this.paints.along(middle)) take(paint, middle);
      // Scrolling brings the spot into the viewport, and so over what is fixed there.
      const y = fixed || scroller ? middle.top : Math.min(Math.max(middle.top, 1), this.viewport.bottom - 1);
      const inView = { ...middle, top: y, bottom: y };
      for (const paint of this.paints.fixed) if (meet(paint.box, inView)) take(paint, inView);
      if (!scroller) return found;
      spot = scroller.window;
    }
  }

  /** What hides a point of an element at a rank for good, and else the colours under it. */
  at(view: View, point: Box, rankOfIt: () => number[]): { cover?: Paint; ground: Ground } {
    const stack = this.stack(view, point);
    if (!stack.length) return { ground: this.canvas };
    const rank = rankOfIt();
    let ground = this.canvas;
    for (const [paint, spot] of stack.sort(([a], [b]) => compare(rankOf(a), rankOf(b)))) {
      const reach = this.reaches.of(paint.view);
      const opacity = reach.opacity * (paint.pseudo ? Number(paint.style.opacity) : 1);
      if (paint.style.backgroundClip === "text") continue;
      if (compare(rankOf(paint), rank) > 0) {
        const hides =
          opacity > 0.9 && !reach.moving && holds(common(paint.box, reach.own), spot) && isSolid(paint);
        if (hides && !this.givesWay(paint, view, spot, rank)) return { cover: paint, ground };
      } else if ((paint.picture && paint.view !== view) || (paint.pseudo && paint.style.transform !== "none"))
        ground = undefined;
      else {
        const below = ground;
        ground = painted(ground, paint.colour, paint.image, opacity, reach.filter);
        // A gradient may fill only a part of its box, as an underline does.
        if (ground && paint.image && !isSolid(paint))
          ground = below && [...ground, ...(painted(below, paint.colour, "", opacity, reach.filter) ?? [])];
        if (ground && ground.length > MOST_COLOURS) ground = undefined;
      }
    }
    return { ground };
  }

  /** Whether a person can get a box out of the way, by scrolling or by closing it. */
  private givesWay(paint: Paint, under: View, spot: Box, rank: number[]): boolean {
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
    if (rank.some((n) => n <= -1 && n > -Infinity)) return false;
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

/** The colours of text that is cut out of a background, as a gradient's is. A picture's are unknown. */
export function cutOutInks(view: View): Colour[] | undefined {
  const style = nearest(view, (v) => v.style.backgroundClip === "text")?.style;
  if (!style) return [];
  return style.backgroundImage.includes("url(")
    ? undefined
    : coloursIn(style.backgroundColor + style.backgroundImage);
}
