// Colours as they are drawn, and whether an eye can tell two apart.

/** Red, green and blue from 0 to 255, and alpha from 0 to 1. */
export type Colour = readonly [number, number, number, number];

export const WHITE: Colour = [255, 255, 255, 1];
export const CLEAR = "rgba(0, 0, 0, 0)";

/** #eee on white is 1.16, and the faintest text that pages mean to be read about 1.5. */
const LEAST_CONTRAST = 1.25;
/** Colours that are as bright as each other still differ by hue, if one channel differs this much. */
const LEAST_HUE = 48;

const parsed = new Map<string, Colour>();

/** The one pixel that a drawing gives. It throws for a picture from another origin. */
export function pixel(draw: (on: CanvasRenderingContext2D) => void): Colour {
  const canvas = document.createElementNS("http://www.w3.org/1999/xhtml", "canvas") as HTMLCanvasElement;
  canvas.width = canvas.height = 1;
  const on = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  draw(on);
  const data = on.getImageData(0, 0, 1, 1).data;
  return [data[0] ?? 0, data[1] ?? 0, data[2] ?? 0, (data[3] ?? 0) / 255];
}

export function colourOf(css: string): Colour {
  let colour = parsed.get(css);
  if (colour) return colour;
  if (css.startsWith("rgb")) {
    const [r = 0, g = 0, b = 0, a = 1] = css.match(/[\d.]+(e-?\d+)?/g)?.map(Number) ?? [];
    colour = [r, g, b, a];
  } else {
    // The browser converts oklch() and the like.
    colour = pixel((on) => {
      on.fillStyle = css;
      on.fillRect(0, 0, 1, 1);
    });
  }
  if (parsed.size > 5000) parsed.clear();
  parsed.set(css, colour);
  return colour;
}

/** The colours that a gradient or a shadow names. */
export function coloursIn(css: string): Colour[] {
  return css.match(/\b(rgba?|color|(ok)?l(ab|ch))\([^)]*\)/g)?.map(colourOf) ?? [];
}

export function over(top: Colour, below: Colour, opacity = 1): Colour {
  const a = top[3] * opacity;
  const mix = (i: 0 | 1 | 2) => top[i] * a + below[i] * (1 - a);
  return [mix(0), mix(1), mix(2), 1];
}

function luminance(c: Colour): number {
  return 0.2126 * (c[0] / 255) ** 2.2 + 0.7152 * (c[1] / 255) ** 2.2 + 0.0722 * (c[2] / 255) ** 2.2 + 0.05;
}

export function differ(a: Colour, b: Colour): boolean {
  if (Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2])) >= LEAST_HUE) return true;
  const ratio = luminance(a) / luminance(b);
  return ratio >= LEAST_CONTRAST || 1 / ratio >= LEAST_CONTRAST;
}

/** The amounts of one function in a `filter`. */
export function amounts(filter: string, name: string): number[] {
  return [...filter.matchAll(new RegExp(`${name}\\(([^)]+)\\)`, "g"))].map((m) =>
    Number.parseFloat(m[1] ?? ""),
  );
}

/** A colour as the functions of a `filter` leave it. */
export function filtered(colour: Colour, filter: string): Colour {
  if (!filter) return colour;
  let [r, g, b] = colour;
  for (const [, name, amount] of filter.matchAll(/(brightness|contrast|invert)\(([^)]+)\)/g)) {
    const n = Number(amount);
    const change = (v: number) => {
      if (name === "invert") return v + n * (255 - 2 * v);
      return Math.min(255, Math.max(0, name === "brightness" ? v * n : (v - 127.5) * n + 127.5));
    };
    [r, g, b] = [change(r), change(g), change(b)];
  }
  return [r, g, b, colour[3]];
}
