// The colours behind a place on the page, and whether text stands out from them.
import { CLEAR, type Colour, colourOf, coloursIn, differ, filtered, over } from "./colour";
import type { Paint } from "./paints";
import type { Reach } from "./reach";
import { nearest, type Scene, type View } from "./scene";

/** The colours that a place may have, or undefined where a picture makes them unknown. */
export type Ground = Colour[] | undefined;

export const LEAST_OPACITY = 0.1;
const DARK_CANVAS: Colour = [18, 18, 18, 1];
const MOST_COLOURS = 16;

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

/** The element whose background the browser takes for the whole page's. */
export function canvasOwner(scene: Scene): View | undefined {
  return [scene.root, scene.views.get(document.body)].find(
    (v) => v && (v.style.backgroundColor !== CLEAR || v.style.backgroundImage !== "none"),
  );
}

/** `behind` is what shows through a page with no background: for a frame, its parent's. */
export function canvasOf(scene: Scene, filter: string, behind: Ground): Ground {
  const meta = document.querySelector<HTMLMetaElement>("meta[name=color-scheme]");
  const scheme = `${scene.root?.style.colorScheme} ${meta?.content}`;
  // The browser's own page for plain text may be dark too.
  const mayBeDark = scheme.includes("dark") || !document.contentType.includes("html");
  const dark =
    (scheme.includes("dark") && !scheme.includes("light")) ||
    (mayBeDark && matchMedia("(prefers-color-scheme: dark)").matches);
  const bare = dark ? [DARK_CANVAS] : behind?.map((c) => filtered(c, filter));
  const style = canvasOwner(scene)?.style;
  if (!style) return bare;
  return painted(
    bare,
    colourOf(style.backgroundColor),
    style.backgroundImage.replace(/^none$/, ""),
    1,
    filter,
  );
}

export function opacityOf(paint: Paint, reach: Reach): number {
  return reach.opacity * (paint.pseudo ? Number(paint.style.opacity) : 1);
}

/** The ground that a box makes of the one below it. */
export function laidOn(below: Ground, paint: Paint, reach: Reach, opacity: number): Ground {
  if (paint.laid && paint.laid.below === below && paint.laid.opacity === opacity) return paint.laid.ground;
  let ground = painted(below, paint.colour, paint.image, opacity, reach.filter);
  // A gradient may fill only a part of its box, as an underline does.
  if (ground && paint.image && !/^(auto|cover)$/.test(paint.style.backgroundSize))
    ground = below && [...ground, ...(painted(below, paint.colour, "", opacity, reach.filter) ?? [])];
  const moved = paint.pseudo && paint.style.transform !== "none";
  if ((paint.picture && paint.view.tag !== "iframe") || moved || (ground && ground.length > MOST_COLOURS))
    ground = undefined;
  paint.laid = { below, opacity, ground };
  return ground;
}

/** The colours of text that is cut out of a background, as a gradient's is. A picture's are unknown. */
function cutOutInks(view: View): Colour[] | undefined {
  const style = nearest(view, (v) => v.style.backgroundClip === "text")?.style;
  if (!style) return [];
  return style.backgroundImage.includes("url(")
    ? undefined
    : coloursIn(style.backgroundColor + style.backgroundImage);
}

/** Whether text in a style stands out from its ground. */
export function standsOut(
  view: View,
  style: CSSStyleDeclaration,
  { opacity, filter }: Reach,
  ground: Ground,
): boolean {
  const shows = (ink: Colour) =>
    ink[3] * opacity > LEAST_OPACITY &&
    (ground?.some((g) => differ(over(filtered(ink, filter), g, opacity), g)) ?? true);
  if (view.tag === "text" || view.tag === "tspan" || view.tag === "textPath") {
    const inks = coloursIn(style.fill).map(
      (c): Colour => [c[0], c[1], c[2], c[3] * Number(style.fillOpacity)],
    );
    return style.fill.startsWith("url") || inks.some(shows);
  }
  const fill = colourOf(style.webkitTextFillColor);
  if (shows(fill)) return true;
  const stroke = Number.parseFloat(style.webkitTextStrokeWidth) ? style.webkitTextStrokeColor : "";
  if (coloursIn(style.textShadow + stroke).some(shows) || (cutOutInks(view)?.some(shows) ?? true))
    return true;
  const inverts = (v: View) => /difference|exclusion/.test(v.style.mixBlendMode);
  return fill[3] > LEAST_OPACITY && nearest(view, inverts) !== undefined;
}
