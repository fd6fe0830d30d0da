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

/**
 * `secrets` names password fields whose text the approval must cover. A field named "action" or
 * "elements" hides the form's own property, so the prototype is asked.
 */
export function sends({ id, secrets }: { id: number; secrets: number[] }) {
  const el = elementOf(id) as HTMLButtonElement;
  const texts = Object.fromEntries(secrets.map((s) => [s, (elementOf(s) as HTMLInputElement).value]));
  const form = (el.form ?? closest(el, (e) => e.localName === "form")) as HTMLFormElement | null;
  if (!form) return { secrets: texts };

  const own = <K extends keyof HTMLFormElement & string>(name: K): HTMLFormElement[K] =>
    Reflect.get(HTMLFormElement.prototype, name, form);
  const fields = [...own("elements")].filter(isField);
  const checked = !own("noValidate") && !el.formNoValidate;
  return {
    secrets: texts,
    action: el.hasAttribute("formaction") ? el.formAction : own("action"),
    method: el.hasAttribute("formmethod") ? el.formMethod : own("method"),
    search: closest(el, (e) => e.localName === "search" || e.role === "search") !== null,
    entries: fields.filter(sent).map((f) => ({
      id: idOf(f),
      name: f.name,
      value: f instanceof HTMLSelectElement ? [...f.selectedOptions].map((o) => o.value).join() : f.value,
      secret: isSecret(f),
    })),
    invalid: fields
      .filter((f) => checked && f.willValidate && !f.validity.valid)
      .map((f) => ({ id: idOf(f), name: f.name, message: withoutSecrets(f.validationMessage) })),
  };
}
