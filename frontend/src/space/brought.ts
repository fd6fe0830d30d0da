import { baseUrl, send } from "../api/client";
import { isNative } from "../api/native";
import { maxFile, named, type SpaceFile } from "./queries";

/** A file that the user has dropped or picked, and that is not yet in the Space. */
export interface Brought {
  name: string;
  add(signal: AbortSignal): Promise<SpaceFile>;
}

async function post(route: string, signal?: AbortSignal, body?: Blob) {
  return (await send(new Request(`${baseUrl}${route}`, { method: "POST", body, signal }))).json();
}

/** What the native window tells of a file, which it reads itself: see app/window_files.go. */
export interface Ticket {
  name: string;
  ticket: string;
}

export function ofTicket({ name, ticket }: Ticket): Brought {
  function add(signal: AbortSignal) {
    signal.addEventListener("abort", () => void post(`/native/cancel-file/${ticket}`));
    return post(`/native/add-file/${ticket}`, signal);
  }
  return { name, add };
}

/** The browser streams it from the disk. */
function ofFile(file: File, isFolder = false): Brought {
  const { name, size } = file;
  async function add(signal: AbortSignal) {
    if (isFolder) throw new Error(`“${name}” is a folder. Add the files in it, or zip it first.`);
    if (size > maxFile) {
      throw new Error(
        `“${name}” is larger than the ${maxFile / 1e9} GB that a file in the Space may hold. Split it, or add a part of it.`,
      );
    }
    // Else a file that cannot be read would look like a backend that does not answer.
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw new Error(`“${name}” cannot be read. Check that it is still there, and that you may open it.`);
      });
    return post(`/ui/space?${named(name)}`, signal, file);
  }
  return { name, add };
}

export function ofLink(name: string): Brought {
  const why =
    "That is a link, not a file on this computer. Save the file first, or ask Errand to download it.";
  return { name, add: () => Promise.reject(new Error(why)) };
}

/** It has to be called while the drop's event lasts. */
export function ofDrop({ items }: DataTransfer): Brought[] {
  return [...items].flatMap((item) => {
    const file = item.getAsFile();
    return file ? [ofFile(file, item.webkitGetAsEntry()?.isDirectory)] : [];
  });
}

/** Asks the user for files. */
export async function pick(): Promise<Brought[]> {
  if (isNative()) return ((await post("/native/pick-files")) as Ticket[]).map(ofTicket);
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  await new Promise((settle) => {
    input.onchange = input.oncancel = settle;
    input.click();
  });
  return [...(input.files ?? [])].map((file) => ofFile(file));
}
