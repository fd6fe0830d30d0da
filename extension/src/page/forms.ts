// What pressing a button would send, and where to.
import { type Field, isField, isSecret } from "./control";
import { closest } from "./dom";
import { elementOf, idOf } from "./registry";
import { withoutSecrets } from "./secrets";

function sent(field: Field): boolean {
  if (!field.name || field.matches(":disabled") || /^(submit|button|reset|image)$/.test(field.type))
    return false;
  return !/^(checkbox|radio)$/.test(field.type) || (field as HTMLInputElement).checked;
}

function valuesOf(field: Field): string[] {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((o) => o.value);
  return /^(checkbox|radio)$/.test(field.type) && !(field as HTMLInputElement).checked ? [] : [field.value];
}

/** The names under which a script might send a field, and what it holds: a secret's text too. */
function raw(id: number) {
  const el = elementOf(id);
  return { names: [el.getAttribute("name") ?? "", el.id], values: isField(el) ? valuesOf(el) : [] };
}

/**
 * `fields` are those that the approval must cover, in a form or not. A field named "action" or
 * "elements" hides the form's own property, so the prototype is asked.
 */
export function sends({ id, fields: covered }: { id: number; fields: number[] }) {
  const el = elementOf(id) as HTMLButtonElement;
  const always = {
    fields: Object.fromEntries(covered.map((f) => [f, raw(f)])),
    loadedAt: performance.timeOrigin,
  };
  const form = (el.form ?? closest(el, (e) => e.localName === "form")) as HTMLFormElement | null;
  if (!form) return always;

  const own = <K extends keyof HTMLFormElement & string>(name: K): HTMLFormElement[K] =>
    Reflect.get(HTMLFormElement.prototype, name, form);
  const fields = [...own("elements")].filter(isField);
  const checked = !own("noValidate") && !el.formNoValidate;
  return {
    ...always,
    action: el.hasAttribute("formaction") ? el.formAction : own("action"),
    method: el.hasAttribute("formmethod") ? el.formMethod : own("method"),
    search: closest(el, (e) => e.localName === "search" || e.role === "search") !== null,
    entries: fields
      .filter(sent)
      .flatMap((f) =>
        valuesOf(f).map((value) => ({ id: idOf(f), name: f.name, value, secret: isSecret(f) })),
      ),
    invalid: fields
      .filter((f) => checked && f.willValidate && !f.validity.valid)
      .map((f) => ({ id: idOf(f), name: f.name, message: withoutSecrets(f.validationMessage) })),
  };
}
