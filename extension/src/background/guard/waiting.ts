// Requests that wait for the backend's word. None leaves without it.
import { tell } from "../link";

/** The most of a body that the backend is shown, in bytes. */
export const LONGEST_BODY = 2 << 20;

/** The backend's traffic package holds the other half of this type. */
export interface Request {
  method: string;
  url: string;
  kind: "page" | "frame" | "script" | "beacon" | "other";
  /** The address or origin of the document that made it, where the browser tells. */
  from?: string;
  redirected: boolean;
  /** Set if it may not be the page's doing: it came from the address bar, or from a worker that tabs share. */
  aside: boolean;
  /** The body in base64 pieces. `unread` is set if there is more. */
  body: string[];
  unread: boolean;
  /** Their values, a line each. With `headersOnly`, the rest of the request has passed already. */
  headers?: string;
  headersOnly?: boolean;
}

export interface Grip {
  /** Says whether the request left. Its page may have given up on it. */
  pass(): boolean | Promise<boolean>;
  block(): void;
  /** Readies the request for a long wait. */
  park?(): void;
}

let last = 0;
const waiting = new Map<number, { tabId: number; grip: Grip; parked?: boolean }>();
/** The tabs in which a write that waited for a card was refused. The page may try it again. */
export const refusedIn = new Set<number>();

/** `owner` is the tab that the backend holds: the request's own, or the one that opened it. */
export function submit(tabId: number, owner: number, request: Request, grip: Grip): void {
  waiting.set(++last, { tabId, grip });
  tell("request", { id: last, tabId: owner, ...request });
}

/** Says whether the request left. */
export async function rule({
  id,
  ruling,
}: {
  id: number;
  ruling: "pass" | "block" | "hold";
}): Promise<boolean> {
  const entry = waiting.get(id);
  if (!entry) return false;
  if (ruling === "hold") {
    entry.parked = true;
    entry.grip.park?.();
    return false;
  }
  waiting.delete(id);
  if (ruling === "pass") return entry.grip.pass();
  if (entry.parked) refusedIn.add(entry.tabId);
  entry.grip.block();
  return false;
}

export const waitsIn = (tabId: number) => [...waiting.values()].some((entry) => entry.tabId === tabId);

export function blockAllIn(tabId: number): void {
  for (const [id, entry] of waiting) if (entry.tabId === tabId) void rule({ id, ruling: "block" });
}
