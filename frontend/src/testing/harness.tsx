import { QueryClientProvider } from "@tanstack/react-query";
import { render } from "@testing-library/react";
import type { ReactNode } from "react";
import { vi } from "vitest";
import { newQueryClient } from "../api/queries";

type Routes = Record<string, (request: Request) => unknown>;

/** Answers fetch from routes named like "GET /v1/runs", and returns the list of the writes that arrive. */
export function serve(routes: Routes) {
  const writes: { route: string; body: unknown }[] = [];
  vi.stubGlobal("fetch", async (request: Request) => {
    const route = `${request.method} ${new URL(request.url).pathname}`;
    if (request.method !== "GET") writes.push({ route, body: await request.json().catch(() => undefined) });
    const reply = await (routes[route] ?? (() => refuse(404, `No route ${route}.`)))(request);
    return reply instanceof Response ? reply : Response.json(reply);
  });
  return writes;
}

export function refuse(status: number, message: string): Response {
  return Response.json({ code: "bad-args", message }, { status });
}

export function show(ui: ReactNode) {
  const client = newQueryClient();
  return { client, ...render(<QueryClientProvider client={client}>{ui}</QueryClientProvider>) };
}
