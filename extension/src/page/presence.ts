// Whether a person can see a control, or what stands for it.
import { wasEntered } from "./fields";
import type { Reading } from "./names";
import { secretKind } from "./secrets";
import { isRun, type Run, type View } from "./sight/scene";
import type { Sight } from "./sight/sight";

/** Pages hide these, and draw a face of their own in their place. */
const RESTYLED =
  "select, input:is([type=checkbox], [type=radio], [type=file], [type=range], [type=color], [type=date], [role=combobox], [autocomplete=one-time-code])";

function some(view: View, test: (view: View) => boolean): boolean {
  return test(view) || view.children.some((child) => !isRun(child) && some(child, test));
}

function runsOf(view: View): Run[] {
  return view.children.filter(isRun).filter((run) => run.text.trim());
}

function hasText(view: View, sight: Sight): boolean {
  return view.children.some((child) =>
    isRun(child) ? sight.text(child, view).trim() : hasText(child, sight),
  );
}

function generates({ el }: View): boolean {
  return ["::before", "::after"].some((pseudo) => getComputedStyle(el, pseudo).content !== "none");
}

/** Whether anything is drawn in an element, but for `except`. */
function draws(view: View, sight: Sight, except?: View): boolean {
  const marks = (v: View) => sight.paints(v) || generates(v) || v.style.borderTopStyle !== "none";
  return hasText(view, sight) || some(view, (v) => v !== except && marks(v) && sight.shows(v, 2));
}

function hasFace(view: View, { sight, labels }: Reading): boolean {
  const faces = labels.of(view.el).flatMap((label) => sight.view(label) ?? []);
  const beside = view.el.matches("[type=checkbox], [type=radio]") && sight.view(view.el.nextElementSibling);
  if (beside) faces.push(beside);
  for (let v = view.parent, n = 0; v && n < 2 && !/^(body|form|main)$/.test(v.tag); v = v.parent, n++) {
    // Around more than a few elements, it is a part of the page and not of the widget.
    if (
      v.last - v.order > 16 ||
      (n > 0 && view.el.role !== "combobox" && view.el.getAttribute("type") !== "range")
    )
      break;
    faces.push(v);
  }
  return faces.some((face) => draws(face, sight, view));
}

/** A field whose text cannot be read is left out whole, so that a card tells of it as a hidden one. */
function hidesItsValue(view: View, { sight, labels }: Reading): boolean {
  const field = view.el as HTMLInputElement;
  if (!field.value || !/^(text|textarea|search|email|url|tel|select-\w+)$/.test(field.type)) return false;
  return !sight.fieldReads(view, view.style) && !wasEntered(field) && !secretKind(field, labels);
}

export function isPresent(view: View, reading: Reading): boolean {
  const { sight } = reading;
  if (view.tag === "input" || view.tag === "select" || view.tag === "textarea") {
    if (sight.shows(view) && !hidesItsValue(view, reading)) return true;
    return view.style.visibility === "visible" && view.el.matches(RESTYLED) && hasFace(view, reading);
  }
  if (hasText(view, sight)) return sight.drawn(view);
  // A link around a floated picture has no area of its own.
  if (!sight.shows(view)) return sight.drawn(view) && draws(view, sight, view);
  if (!some(view, (v) => runsOf(v).length > 0)) return true;
  // All its words are hidden, so it is there only if it is an icon.
  const pictured =
    view.style.backgroundImage !== "none" || view.style.maskImage !== "none" || generates(view);
  return (
    pictured ||
    draws(view, sight, view) ||
    some(view, (v) => v !== view && runsOf(v).some((run) => sight.tucked(run, v)))
  );
}

/** Whether a label stands for an input that is not laid out at all. */
export function showsLabel(label: Element, sight: Sight): boolean {
  const view = sight.view(label);
  return view !== undefined && draws(view, sight);
}
