import { baseUrl, send } from "./client";

/** Whether this is the native window, into which Wails injects its runtime. */
export function isNative(): boolean {
  return "runtime" in window;
}

/** Shows one of the system's file dialogs, and returns the path, or "" when it was cancelled. */
export async function fileDialog(name: "pick-model" | "save-trail"): Promise<string> {
  const response = await send(new Request(`${baseUrl}/native/${name}`, { method: "POST" }));
  const { path }: { path: string } = await response.json();
  return path;
}
