// Which words of a text node can be read: by their size, their place, their colour and what lies over them.
import { type Box, boxesOf, common, height, pointIn, width } from "./box";
import { standsOut } from "./ground";
import type { Layers } from "./layers";
import type { Reaches } from "./reach";
import { nearest, type Run, type View } from "./scene";
import { rankOfText } from "./stacking";

/** The height of a line of 6-pixel text, the smallest that anyone reads, is 7. */
const SMALLEST_LINE = 6.5;
const NARROWEST_LETTER = 1.5;
const NARROWEST_WINDOW = 4;
/** Text that ends in an ellipsis is told whole up to this length, since a row's name is often cut so. */
const LONGEST_ELLIPSIS = 100;
/** How often a reading may measure a piece of a text that is seen in part. */
const MOST_PIECES = 4000;

/** Where along a line to look, if other boxes are near. */
const ALONG = [0.5, 0.05, 0.95];

type Amount = "none" | "some" | "all";

/** What was in plain view stays, with the same words, when the page opens something over it. */
const onceSeen = new WeakMap<Text, string>();

export class Lettering {
  private readonly range = new Range();
  private pieces = 0;

  constructor(
    private readonly reaches: Reaches,
    private readonly layers: Layers,
  ) {}

  /** Whether a text is too small to read, or clipped or pushed out of view. */
  outOfView(run: Run, view: View): boolean {
    const lines = this.lines(run, 0, run.text.length);
    return lines.length > 0 && lines.every((line) => !this.window(view, line));
  }

  read(run: Run, view: View): string {
    if (/disc|circle|square/.test(view.style.getPropertyValue("-webkit-text-security"))) return "";
    const amount = this.measure(run, view, 0, run.text.length);
    if (amount === "none") return "";
    if (amount === "all") {
      onceSeen.set(run.node, run.text);
      return run.text;
    }
    const elides = (v: View) => v.style.textOverflow === "ellipsis" || v.style.webkitLineClamp !== "none";
    if (!nearest(view, elides)) return this.sift(run, view, 0, run.text.length);
    return run.text.trim().length <= LONGEST_ELLIPSIS
      ? run.text
      : `${this.sift(run, view, 0, run.text.length).trimEnd()}…`;
  }

  /** The readable words of a stretch that is seen in part, found by halving it. */
  private sift(run: Run, view: View, from: number, to: number): string {
    const text = run.text.slice(from, to);
    const space = text.lastIndexOf(" ", text.length / 2);
    let half = space > 0 ? space : text.indexOf(" ", 1);
    if (half < 0 && text.length > 24) half = text.length >> 1;
    if (half < 0 || ++this.pieces > MOST_PIECES) return text;
    if (/[\udc00-\udfff]/.test(text[half] ?? "")) half++;
    const piece = (start: number, end: number) => {
      const amount = this.measure(run, view, start, end);
      if (amount === "some") return this.sift(run, view, start, end);
      return amount === "all" ? run.text.slice(start, end) : " ";
    };
    return piece(from, from + half) + piece(from + half, to);
  }

  private lines(run: Run, from: number, to: number): Box[] {
    if (to - from === run.text.length) this.range.selectNodeContents(run.node);
    else {
      this.range.setStart(run.node, from);
      this.range.setEnd(run.node, to);
    }
    return boxesOf(this.range);
  }

  private measure(run: Run, view: View, from: number, to: number): Amount {
    const reach = this.reaches.of(view);
    if (reach.moving) return standsOut(view, view.style, reach, undefined) ? "all" : "none";
    const lines = this.lines(run, from, to);
    if (!lines[0] || squeezed(run.text.slice(from, to), lines, view) || this.reaches.stranded(view, lines[0]))
      return "none";
    let some = false;
    let all = true;
    for (const line of lines) {
      if (width(line) === 0) continue;
      const window = this.window(view, line);
      if (!window || width(window) < width(line) - 8) all = false;
      if (!window) continue;
      const points = this.layers.crowded(view, window) ? ALONG.length : 1;
      for (let i = 0; i < points; i++) {
        if (this.legible(run, view, pointIn(window, ALONG[i]))) some = true;
        else all = false;
      }
    }
    return some ? (all ? "all" : "some") : "none";
  }

  /** The part of a line of text that clipping leaves, if it is enough to read. */
  private window(view: View, line: Box): Box | undefined {
    const left = common(line, this.reaches.of(view).inner);
    const enough =
      height(left) >= Math.min(Math.max(SMALLEST_LINE, height(line) * 0.4), 16) &&
      width(left) >= Math.min(NARROWEST_WINDOW, width(line));
    return enough && width(left) > 0 ? left : undefined;
  }

  private legible(run: Run, view: View, point: Box): boolean {
    const { cover, ground } = this.layers.at(view, point, rankOfText);
    if (cover) return onceSeen.get(run.node) === run.text;
    if (standsOut(view, view.style, this.reaches.of(view), ground)) return true;
    return this.layers.searchAround(view) && this.legible(run, view, point);
  }
}

/** Whether the letters are too narrow to read, or are drawn over each other. */
function squeezed(text: string, lines: Box[], view: View): boolean {
  const length = lines.reduce((sum, line) => sum + width(line), 0);
  if (length >= text.length * NARROWEST_LETTER || view.style.writingMode !== "horizontal-tb") return false;
  const turned = lines.some(
    (line) => width(line) >= SMALLEST_LINE && height(line) > 4 * Number.parseFloat(view.style.fontSize),
  );
  return !turned && length < (text.match(/[\p{L}\p{N}]/gu)?.length ?? 0) * NARROWEST_LETTER;
}
