// What a person can see of the page, or bring into view by scrolling. Make a new Sight for each reading.
import { type Box, boxesOf, boxOf, common, height, pointIn, width } from "./box";
import { type Colour, colourOf, coloursIn, differ, filtered, over, WHITE } from "./colour";
import { cutOutInks, type Ground, Layers } from "./layers";
import { Reaches } from "./reach";
import { contains, isRun, nearest, type Run, Scene, type View } from "./scene";
import { rankOfBox, rankOfText } from "./stacking";

const LEAST_OPACITY = 0.1;
/** The height of a line of 6-pixel text, the smallest that anyone reads, is 7. */
const SMALLEST_LINE = 6.5;
const NARROWEST_LETTER = 1.5;
const SMALLEST_BOX = 4;
/** Text that ends in an ellipsis is told whole up to this length, since a row's name is often cut so. */
const LONGEST_ELLIPSIS = 100;
/** How often a reading may measure a piece of a text that is seen in part. */
const MOST_PIECES = 4000;
/** Nobody scrolls sideways across an empty stretch this wide. */
const WIDEST_GAP = 1500;

type Amount = "none" | "some" | "all";

/** What was in plain view stays, with the same words, when the page opens something over it. */
const onceSeen = new WeakMap<Node, string>();

export class Sight {
  readonly scene = new Scene();
  private readonly reaches = new Reaches(this.scene);
  private readonly layers: Layers;
  private readonly range = new Range();
  private readonly farRight = innerWidth - scrollX + WIDEST_GAP;
  private pieces = 0;

  constructor(behind: Ground | null = [WHITE]) {
    this.layers = new Layers(this.scene, this.reaches, behind ?? undefined);
  }

  view(el: Element | null | undefined): View | undefined {
    return el ? this.scene.views.get(el) : undefined;
  }

  /** Whether it is drawn at all, wherever that may be. */
  drawn(view: View): boolean {
    return this.reaches.of(view).opacity > LEAST_OPACITY && view.style.visibility === "visible";
  }

  /** The words of a text node of `view` that can be read. */
  text(run: Run, view: View): string {
    run.seen ??= run.text.trim() ? this.read(run, view) : " ";
    return run.seen;
  }

  /** All the words in an element that can be read. */
  words(view: View): string {
    const text = view.children.map((c) => (isRun(c) ? this.text(c, view) : this.words(c))).join("");
    return view.display === "inline" && view.tag !== "br" ? text : ` ${text} `;
  }

  /** Whether text is kept from the eye only by its size or its place, as that for screen readers is. */
  tucked(run: Run, view: View): boolean {
    if (!this.drawn(view) || this.text(run, view)) return false;
    this.range.selectNodeContents(run.node);
    const lines = boxesOf(this.range);
    return lines.length > 0 && lines.every((line) => !this.window(view, line));
  }

  private read(run: Run, view: View): string {
    if (!this.drawn(view) || view.style.getPropertyValue("-webkit-text-security").match(/disc|circle|square/))
      return "";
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

  private measure(run: Run, view: View, from: number, to: number): Amount {
    if (to - from === run.text.length) this.range.selectNodeContents(run.node);
    else {
      this.range.setStart(run.node, from);
      this.range.setEnd(run.node, to);
    }
    const lines = boxesOf(this.range).filter((line) => width(line) > 0);
    if (this.reaches.of(view).moving) return this.inked(view, view.style, undefined) ? "all" : "none";
    const length = lines.reduce(
      (sum, line) =>
        sum +
        Math.max(
          width(line),
          height(line) > 3 * width(line) && view.style.writingMode !== "horizontal-tb" ? height(line) : 0,
        ),
      0,
    );
    if (length < (to - from) * NARROWEST_LETTER) {
      const letters = run.text.slice(from, to).match(/[\p{L}\p{N}]/gu)?.length ?? 0;
      if (length < letters * NARROWEST_LETTER) return "none";
    }
    if (!lines[0] || this.stranded(view, lines[0])) return "none";
    let [some, all] = [false, true];
    for (const line of lines) {
      const window = this.window(view, line);
      const points = window && this.layers.crowded(view, window) ? [0.5, 0.05, 0.95] : [0.5];
      const seen = window
        ? points.filter((across) => this.legible(run, view, pointIn(window, across))).length
        : 0;
      some ||= seen > 0;
      all &&= window !== undefined && seen === points.length && width(window) > width(line) - 8;
    }
    return some ? (all ? "all" : "some") : "none";
  }

  /** The part of a line of text that clipping leaves, if it is enough to read. */
  private window(view: View, line: Box): Box | undefined {
    const left = common(line, this.reaches.of(view).inner);
    const enough =
      height(left) >= Math.min(Math.max(SMALLEST_LINE, height(line) * 0.4), 16) &&
      width(left) >= Math.min(SMALLEST_BOX, width(line));
    return enough && width(left) > 0 ? left : undefined;
  }

  /** Whether a box lies far to the right of all else. The page grows to hold it, but nobody would look. */
  private stranded(view: View, box: Box): boolean {
    if (box.left < this.farRight || this.reaches.of(view).innerScroller) return false;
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

  private legible(run: Run, view: View, point: Box): boolean {
    const look = () => {
      const { cover, ground } = this.layers.at(view, point, () => rankOfText(view));
      return cover ? onceSeen.get(run.node) === run.text : this.inked(view, view.style, ground);
    };
    if (look()) return true;
    this.layers.searchAround(view);
    return look();
  }

  /** Whether text in a style stands out from its ground. */
  private inked(view: View, style: CSSStyleDeclaration, ground: Ground): boolean {
    const { opacity, filter } = this.reaches.of(view);
    const shows = (ink: Colour) =>
      ink[3] * opacity > LEAST_OPACITY &&
      (ground?.some((g) => differ(over(filtered(ink, filter), g, opacity), g)) ?? true);
    if (view.tag === "text" || view.tag === "tspan" || view.tag === "textPath")
      return (
        style.fill.startsWith("url") ||
        coloursIn(style.fill).some((c) => shows([c[0], c[1], c[2], c[3] * Number(style.fillOpacity)]))
      );
    const fill = colourOf(style.webkitTextFillColor);
    if (shows(fill)) return true;
    const outlines = coloursIn(
      style.textShadow + (Number.parseFloat(style.webkitTextStrokeWidth) ? style.webkitTextStrokeColor : ""),
    );
    if (outlines.some(shows) || (cutOutInks(view)?.some(shows) ?? true)) return true;
    return (
      fill[3] > LEAST_OPACITY &&
      nearest(view, (v) => /difference|exclusion/.test(v.style.mixBlendMode)) !== undefined
    );
  }

  /** The points of an element's own box that clipping leaves, if it is large enough to see. */
  private points(view: View, smallest: number): Box[] {
    const { own } = this.reaches.of(view);
    return boxesOf(view.el)
      .slice(0, 8)
      .flatMap((box) => {
        const left = common(box, own);
        const [short, long] = [Math.min(width(left), height(left)), Math.max(width(left), height(left))];
        if (
          short < Math.min(smallest, 2) ||
          long < smallest ||
          (short < smallest && view.tag !== "input") ||
          this.stranded(view, left)
        )
          return [];
        return [pointIn(left), pointIn(left, 0.1, 0.25), pointIn(left, 0.9, 0.75)];
      });
  }

  private coverAt(view: View, point: Box): View | undefined {
    const cover = this.layers.at(view, point, () => rankOfBox(view)).cover?.view;
    return cover && !contains(view, cover) ? cover : undefined;
  }

  /** Whether an element's own box can be seen. */
  shows(view: View, smallest = SMALLEST_BOX): boolean {
    if (!this.drawn(view)) return false;
    if (this.reaches.of(view).moving) return true;
    const points = this.points(view, smallest);
    if (!points.some((point) => !this.coverAt(view, point)))
      return points.length > 0 && onceSeen.has(view.el) && view.tag !== "iframe";
    onceSeen.set(view.el, "");
    return true;
  }

  /** A frame cannot tell from inside that it is scaled down or faint, so that is judged here. */
  showsFrame(view: View, smallest: number): boolean {
    const { opacity, filter, moving } = this.reaches.of(view);
    const [frame, box] = [view.el as HTMLElement, boxOf(view.el)];
    const scale = Math.min(width(box) / frame.offsetWidth, height(box) / frame.offsetHeight);
    const [black, white] = [filtered([0, 0, 0, 1], filter), filtered(WHITE, filter)];
    return (
      (moving || scale > 0.35) && differ(over(black, white, opacity), white) && this.shows(view, smallest)
    );
  }

  /** The opaque box that hides an element, if one does. */
  coverOf(view: View): View | undefined {
    const [point] = this.drawn(view) && !this.shows(view) ? this.points(view, SMALLEST_BOX) : [];
    return point && this.coverAt(view, point);
  }

  /** The colours that show through an element. */
  groundOf(view: View): Ground {
    return this.layers.at(view, pointIn(boxOf(view.el)), () => rankOfText(view)).ground;
  }

  /** Whether what a field draws in a style, its text or its placeholder, can be read. */
  fieldReads(view: View, style: CSSStyleDeclaration): boolean {
    return (
      Number.parseFloat(style.fontSize) >= 6 &&
      Math.abs(Number.parseFloat(style.textIndent)) < 500 &&
      this.inked(view, style, this.groundOf(view))
    );
  }

  /** Whether an element fills its box with a colour or a picture. */
  paints(view: View): boolean {
    return this.layers.paints.painters.has(view);
  }
}
