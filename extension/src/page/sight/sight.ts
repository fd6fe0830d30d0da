// What a person can see of the page, or bring into view by scrolling. Make a new Sight for each reading.
import { type Box, boxesOf, boxOf, common, height, pointIn, width } from "./box";
import { differ, filtered, over, WHITE } from "./colour";
import { type Ground, LEAST_OPACITY, standsOut } from "./ground";
import { Layers } from "./layers";
import { Lettering } from "./lettering";
import { Reaches } from "./reach";
import { contains, isRun, type Run, Scene, type View } from "./scene";
import { rankOfBox, rankOfText } from "./stacking";

const SMALLEST_BOX = 4;

/** What was in plain view stays when the page opens something over it. */
const onceSeen = new WeakSet<Element>();

export class Sight {
  readonly scene = new Scene();
  private readonly reaches = new Reaches(this.scene);
  private readonly layers: Layers;
  private readonly lettering: Lettering;

  constructor(behind: Ground | null = [WHITE]) {
    this.layers = new Layers(this.scene, this.reaches, behind ?? undefined);
    this.lettering = new Lettering(this.reaches, this.layers);
  }

  view(el: Element | null | undefined): View | undefined {
    return el ? this.scene.views.get(el) : undefined;
  }

  /** Whether it is drawn at all, wherever that may be. */
  drawn(view: View): boolean {
    view.drawn ??= this.reaches.of(view).opacity > LEAST_OPACITY && view.style.visibility === "visible";
    return view.drawn;
  }

  /** Whether what it holds moves apart from what is around it. */
  scrolls(view: View): boolean {
    const reach = view.children.length ? this.reaches.of(view) : undefined;
    return reach?.innerScroller !== reach?.scroller;
  }

  /** The words of a text node of `view` that can be read. */
  text(run: Run, view: View): string {
    if (run.seen !== undefined) return run.seen;
    if (!run.text.trim()) run.seen = " ";
    else run.seen = this.drawn(view) ? this.lettering.read(run, view) : "";
    return run.seen;
  }

  /** All the words in an element that can be read. */
  words(view: View): string {
    const text = view.children.map((c) => (isRun(c) ? this.text(c, view) : this.words(c))).join("");
    return view.display === "inline" && view.tag !== "br" ? text : ` ${text} `;
  }

  /** Whether text is kept from the eye only by its size or its place, as that for screen readers is. */
  tucked(run: Run, view: View): boolean {
    return this.drawn(view) && !this.text(run, view) && this.lettering.outOfView(run, view);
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
          this.reaches.stranded(view, left)
        )
          return [];
        return [pointIn(left), pointIn(left, 0.1, 0.25), pointIn(left, 0.9, 0.75)];
      });
  }

  private coverAt(view: View, point: Box): View | undefined {
    const cover = this.layers.at(view, point, rankOfBox).cover?.view;
    return cover && !contains(view, cover) ? cover : undefined;
  }

  /** Whether an element's own box can be seen. */
  shows(view: View, smallest = SMALLEST_BOX): boolean {
    if (!this.drawn(view)) return false;
    if (this.reaches.of(view).moving) return true;
    const points = this.points(view, smallest);
    if (!points.some((point) => !this.coverAt(view, point)))
      return points.length > 0 && onceSeen.has(view.el) && view.tag !== "iframe";
    onceSeen.add(view.el);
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
    return this.layers.at(view, pointIn(boxOf(view.el)), rankOfText).ground;
  }

  /** Whether what a field draws in a style, its text or its placeholder, can be read. */
  fieldReads(view: View, style: CSSStyleDeclaration): boolean {
    return (
      Number.parseFloat(style.fontSize) >= 6 &&
      Math.abs(Number.parseFloat(style.textIndent)) < 500 &&
      standsOut(view, style, this.reaches.of(view), this.groundOf(view))
    );
  }

  /** Whether a picture that did not load has room to draw all of the text that stands for it. */
  drawsAlt(view: View, alt: string): boolean {
    const [image, box] = [view.el as HTMLImageElement, boxOf(view.el)];
    const room = (width(box) * height(box)) / Number.parseFloat(view.style.fontSize) ** 2;
    return (
      view.tag === "img" &&
      image.complete &&
      !image.naturalWidth &&
      room > alt.length * 0.4 &&
      this.fieldReads(view, view.style)
    );
  }

  /** Whether an element fills its box with a colour or a picture. */
  paints(view: View): boolean {
    return this.layers.paints.painters.has(view);
  }
}
