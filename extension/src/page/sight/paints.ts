// The boxes that the page fills with a colour or a picture, indexed by place.
import { type Box, boxesOf, boxOf, height, width } from "./box";
import { CLEAR, type Colour, colourOf, coloursIn, pixel } from "./colour";
import type { Ground } from "./ground";
import { nearest, type Scene, type View } from "./scene";
import { rankOfBox, rankOfPseudo } from "./stacking";

/** Boxes are filed under the bands of the page that they cross, and tall ones under wider bands. */
const BANDS = [128, 4096, 131_072, Infinity];
/** No more boxes of one band are looked at, which keeps a reading linear whatever the page piles up. */
const MOST_IN_BAND = 2000;
const MOST_FIXED = 200;

const PICTURES = new Set("img video canvas svg iframe object embed".split(" "));

export interface Paint {
  view: View;
  /** The element's style, or that of its ::before or ::after. */
  style: CSSStyleDeclaration;
  pseudo: "" | "::before" | "::after";
  box: Box;
  colour: Colour;
  image: string;
  picture: boolean;
  /** These are worked out when first needed. */
  rank: number[] | undefined;
  density: number | undefined;
  /** The colours that it last lay on, and those that it made of them. */
  laid: { below: Ground; opacity: number; ground: Ground } | undefined;
}

export function rankOf(paint: Paint): number[] {
  paint.rank ??= paint.pseudo
    ? rankOfPseudo(paint.view, paint.style, paint.pseudo === "::after")
    : rankOfBox(paint.view);
  return paint.rank;
}

function solidPicture({ el, tag }: View): boolean {
  if (tag === "video") return (el as HTMLVideoElement).readyState > 1;
  if (tag !== "canvas" && !(tag === "img" && (el as HTMLImageElement).naturalWidth)) return false;
  try {
    return pixel((on) => on.drawImage(el as HTMLImageElement, 0, 0, 1, 1))[3] > 0.95;
  } catch {
    return true; // from another origin; most pictures that lie over text are photographs
  }
}

function fillsItsBox({ style, pseudo }: Paint): boolean {
  return (
    style.mixBlendMode === "normal" &&
    style.maskImage === "none" &&
    !style.clipPath.startsWith("polygon") &&
    style.rotate === "none" &&
    // A turned box does not fill its bounds, and a moved ::after is not where it was laid out.
    (style.transform === "none" || (!pseudo && /^matrix\([^,]+, 0, 0,/.test(style.transform)))
  );
}

/** How much of what is under it a box hides everywhere, from 0 to 1, at full opacity. */
export function densityOf(paint: Paint): number {
  if (paint.density === undefined) {
    const stops = /^(auto|cover)$/.test(paint.style.backgroundSize) ? coloursIn(paint.image) : [];
    const gradient = stops.reduce((least, stop) => Math.min(least, stop[3]), stops.length ? 1 : 0);
    const picture = paint.picture && solidPicture(paint.view) ? 1 : 0;
    paint.density = fillsItsBox(paint) ? Math.max(paint.colour[3], gradient, picture) : 0;
  }
  return paint.density;
}

export class Paints {
  private readonly bands = BANDS.map(() => new Map<number, Paint[]>());
  /** Those that stay in the viewport, and so come to lie under any part of the page. */
  readonly fixed: Paint[] = [];
  /** The elements that paint something. */
  readonly painters = new Set<View>();

  /** `canvas` is the element whose background is the page's own. */
  constructor(scene: Scene, canvas: View | undefined) {
    let fixedUntil = 0;
    for (const view of scene.views.values()) {
      if (view.position === "fixed") fixedUntil = Math.max(fixedUntil, view.last);
      const fixed = view.order <= fixedUntil;
      if (view !== canvas) this.add(view, view.style, "", fixed);
      if (view.position !== "static") this.addPseudos(view, fixed);
    }
  }

  addPseudos(view: View, fixed: boolean): void {
    for (const pseudo of ["::before", "::after"] as const) {
      const style = getComputedStyle(view.el, pseudo);
      if (style.content !== "none" && /absolute|fixed/.test(style.position) && style.display !== "none")
        this.add(view, style, pseudo, fixed || style.position === "fixed");
    }
  }

  private add(view: View, style: CSSStyleDeclaration, pseudo: Paint["pseudo"], fixed: boolean): void {
    const [colour, image] = [style.backgroundColor, style.backgroundImage];
    let picture = !pseudo && PICTURES.has(view.tag);
    if (colour === CLEAR && image === "none" && !picture) return;
    this.painters.add(view);
    if (style.visibility !== "visible" || style.backgroundClip === "text") return;
    // A drawing that holds only text puts nothing behind it.
    if (view.tag === "svg" && !view.el.querySelector(":not(g, text, tspan, title, desc)")) picture = false;
    for (const box of pseudo ? [pseudoBox(view, style)] : boxesOf(view.el)) {
      if (!(width(box) >= 4 && height(box) >= 4)) continue;
      const paint = {
        view,
        style,
        pseudo,
        box,
        colour: colourOf(colour),
        image: image === "none" ? "" : image,
        picture,
        rank: undefined,
        density: undefined,
        laid: undefined,
      };
      this.file(paint);
      if (fixed && this.fixed.length < MOST_FIXED) this.fixed.push(paint);
    }
  }

  private file(paint: Paint): void {
    const level = BANDS.findIndex((size) => height(paint.box) <= size * 8);
    const [size = Infinity, bands] = [BANDS[level], this.bands[level]];
    for (let band = Math.floor(paint.box.top / size); band <= paint.box.bottom / size; band++) {
      const paints = bands?.get(band);
      if (!paints) bands?.set(band, [paint]);
      else if (paints.length < MOST_IN_BAND) paints.push(paint);
    }
  }

  /** The boxes that meet the middle line of `box`. There may be more than were filed, and then it returns none. */
  along({ left, top, right, bottom }: Box): Paint[] | undefined {
    const y = (top + bottom) / 2;
    const found: Paint[] = [];
    for (let level = 0; level < BANDS.length; level++) {
      const bands = this.bands[level];
      const paints = bands?.size ? bands.get(Math.floor(y / (BANDS[level] ?? 1))) : undefined;
      if (!paints) continue;
      if (paints.length === MOST_IN_BAND) return undefined;
      for (const paint of paints) {
        const box = paint.box;
        if (box.top < y && y < box.bottom && box.left < right && left < box.right) found.push(paint);
      }
    }
    return found;
  }
}

/** A pseudo-element has no rectangle to ask for, but a positioned one tells its offsets and its size. */
function pseudoBox(view: View, style: CSSStyleDeclaration): Box {
  const block =
    style.position === "fixed"
      ? undefined
      : nearest(view, (v) => v.position !== "static" || v.style.transform !== "none");
  const from = block ? boxOf(block.el) : { left: 0, top: 0 };
  const [left, top] = [from.left + Number.parseFloat(style.left), from.top + Number.parseFloat(style.top)];
  return {
    left,
    top,
    right: left + Number.parseFloat(style.width),
    bottom: top + Number.parseFloat(style.height),
  };
}
