import type { Kind } from "./facts";

/** The ARIA roles of things that a person operates. */
const OPERABLE = new Set(
  `button link checkbox radio switch textbox searchbox combobox listbox option menuitem menuitemcheckbox
   menuitemradio tab treeitem slider spinbutton`.split(/\s+/),
);

const INPUT_ROLES: Record<string, string> = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  file: "button",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  search: "searchbox",
};

export function ariaRole(el: Element): string {
  return el.getAttribute("role")?.trim().split(" ", 1)[0]?.toLowerCase() ?? "";
}

/** The role of an element that is a control by its markup, or "". */
export function controlRole(el: Element, stated = ariaRole(el)): string {
  if (OPERABLE.has(stated)) return stated;
  switch (el.localName) {
    case "a":
    case "area":
      return el.hasAttribute("href") ? "link" : "";
    case "button":
    case "summary":
      return "button";
    case "textarea":
      return "textbox";
    case "select":
      return (el as HTMLSelectElement).multiple || (el as HTMLSelectElement).size > 1
        ? "listbox"
        : "combobox";
    case "input":
      return INPUT_ROLES[(el as HTMLInputElement).type] ?? (el.hasAttribute("list") ? "combobox" : "textbox");
  }
  return isEditor(el) ? "textbox" : "";
}

export function isEditor(el: Element): boolean {
  return (
    el.hasAttribute("contenteditable") &&
    (el as HTMLElement).isContentEditable &&
    !el.parentElement?.isContentEditable
  );
}

const BY_ROLE: Record<string, Kind> = {
  navigation: "nav",
  menubar: "nav",
  banner: "header",
  contentinfo: "footer",
  complementary: "aside",
  main: "main",
  dialog: "dialog",
  alertdialog: "dialog",
  alert: "alert",
  listitem: "item",
  article: "item",
  row: "tr",
  cell: "td",
  gridcell: "td",
  columnheader: "td",
  rowheader: "td",
};

const SAME_NAME = "h1 h2 h3 h4 h5 h6 pre tr td nav header footer aside main dialog".split(" ") as Kind[];
const BY_TAG = new Map<string, Kind>([
  ...SAME_NAME.map((k): [string, Kind] => [k, k]),
  ["th", "td"],
  ["li", "item"],
  ["article", "item"],
]);

/** The kind of block that an element is by its markup, if any. */
export function blockKind(el: Element, stated: string): Kind | undefined {
  if (stated === "heading") return `h${Math.min(6, Number(el.getAttribute("aria-level")) || 2)}`;
  const kind = (Object.hasOwn(BY_ROLE, stated) ? BY_ROLE[stated] : undefined) ?? BY_TAG.get(el.localName);
  if (kind !== "dialog") return kind;
  return el.getAttribute("aria-modal") === "true" || el.matches(":modal") ? "modal" : "dialog";
}
