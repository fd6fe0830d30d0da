// Plain fetch, and no Wails bindings: the same page also runs in a browser, under `errand serve --ui`.
import createClient from "openapi-fetch";
import type { paths } from "./schema.gen";

/** A failed request. Its message is a sentence for the user; its status is 0 when nothing answered. */
export class RequestError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Like fetch, but anything other than success throws a RequestError. */
export async function send(request: Request): Promise<Response> {
  const response = await fetch(request).catch((cause: unknown) => {
    if (request.signal.aborted) throw cause;
    throw new RequestError(0, "Errand is not answering. Check that it is still running.");
  });
  if (response.ok) return response;
  throw new RequestError(response.status, await explain(response));
}

async function explain(response: Response): Promise<string> {
  if (response.status === 401) {
    return "This page is no longer signed in. Open the address that “errand serve” printed again.";
  }
  const body = await response.json().catch(() => null);
  return typeof body?.message === "string" && body.message
    ? body.message
    : `Errand could not answer (status ${response.status}). Try again.`;
}

// Not location.origin, which is "null" under the native window's own scheme.
// Under `errand serve --ui`, the page's folder is the token.
export const baseUrl = `${location.protocol}//${location.host}${location.pathname.replace(/\/[^/]*$/, "")}`;

export const http = createClient<paths>({ baseUrl, fetch: send });

/** The body of a reply. It is always there, because `send` throws on failure. */
export async function body<T>(reply: Promise<{ data?: T }>): Promise<T> {
  return (await reply).data as T;
}

/** The body of a reply that is a list, which Go writes as null when it is empty. */
export async function list<T>(reply: Promise<{ data?: T[] | null }>): Promise<T[]> {
  return (await reply).data ?? [];
}
