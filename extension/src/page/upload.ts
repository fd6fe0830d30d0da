// Hands files to a file input, also to one that a button makes on the fly.
import { Failure } from "../failure";
import { PICKED, PICKER } from "../signals";
import { elementOf } from "./registry";
import { fire } from "./synthetic";

let caught: HTMLInputElement | undefined;
let catching: AbortController | undefined;

/** Until the next `upload`, a click on a file input opens no picker, and the input is kept. */
export function catchPicker(): void {
  catching?.abort();
  catching = new AbortController();
  caught = undefined;
  const signal = AbortSignal.any([catching.signal, AbortSignal.timeout(10_000)]);
  const onClick = (event: Event) => {
    const input = event.composedPath()[0];
    if (!(input instanceof HTMLInputElement) || input.type !== "file") return;
    event.preventDefault();
    caught = input;
  };
  addEventListener("click", onClick, { capture: true, signal });
  dispatchEvent(new Event(PICKER));
  signal.addEventListener("abort", () => dispatchEvent(new Event(PICKED)));
}

interface Upload {
  name: string;
  type: string;
  /** Base64. */
  data: string;
}

/** With no id, the files go to the input that `catchPicker` caught. */
export function upload({ id, files }: { id: number; files: Upload[] }): void {
  const input = id ? (elementOf(id) as HTMLInputElement) : caught;
  try {
    if (!input) throw new Failure("no-picker");
    const transfer = new DataTransfer();
    for (const { name, type, data } of files) {
      const text = atob(data);
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
      transfer.items.add(new File([bytes], name, { type }));
    }
    input.files = transfer.files;
    fire(input, "input");
    fire(input, "change");
  } finally {
    catching?.abort();
  }
}
