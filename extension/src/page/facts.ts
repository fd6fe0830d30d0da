// What the page script reports. The backend's page package holds the other half of these types.

/** A run of text, a block that holds other nodes, or a control. */
export interface Fact {
  /** The kind of block; absent for inline text and for a control. */
  k?: Kind;
  t?: string;
  c?: Fact[];
  x?: Control;
  f?: FrameFact;
}

export type Kind =
  | "b"
  | `h${number}`
  | "pre"
  | "img"
  | "item"
  | "tr"
  | "td"
  | "nav"
  | "header"
  | "footer"
  | "aside"
  | "main"
  | "dialog"
  | "modal"
  | "alert"
  | "frame";

/** How a control takes a value, where the browser knows. Otherwise its role tells. */
export type Widget = "text" | "editor" | "select" | "check" | "set" | "file";

export interface Control {
  id: number;
  role: string;
  name: string;
  /** Visible text that the name leaves out. */
  text?: string;
  /** A last resort for a name, from attributes meant for programmers. */
  hint?: string;
  widget?: Widget;
  type?: string;
  value?: string;
  placeholder?: string;
  options?: Option[];
  min?: string;
  max?: string;
  href?: string;
  /** The id of the form that it is in. */
  form?: number;
  /** The same for all the radio buttons of one choice. */
  set?: string;
  /** The name of the group that it is in. */
  group?: string;
  error?: string;
  flags?: Flag[];
  /** What a field flagged "secret" takes. */
  secret?: Secret;
  /** A text field's autocomplete, name and id attributes, by which a sign-in form is told in any language. */
  markup?: string;
}

export type Secret = "password" | "code" | "pin" | "card" | "token" | "id";

interface Option {
  label: string;
  value?: string;
  disabled?: boolean;
}

export type Flag =
  | "checked"
  | "mixed"
  | "selected"
  | "pressed"
  | "expanded"
  | "collapsed"
  | "current"
  | "calendar"
  | "required"
  | "invalid"
  | "disabled"
  | "readonly"
  | "multiple"
  | "secret"
  | "submit"
  | "suggests"
  | "popup"
  | "scrollable"
  | "draggable"
  | "download"
  | "listed"
  | "focused";

export interface FrameFact {
  id: number;
  /** Firefox tells a frame's id. In Chromium, its index among the window's frames finds it. */
  frameId?: number;
  index: number;
  src: string;
  /** The colours that show through it, unless that is white. Under a picture they are unknown, and there are none. */
  ground?: (readonly number[])[];
}
