import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Backend } from "./backend";

/** Gives a stopped backend, whose trail is empty, a long one. */
export function fillTrail(backend: Backend, count: number): void {
  const args = ["run", "./backend/internal/guard/trail/fill", join(backend.folder, "data"), String(count)];
  execFileSync("go", args, { cwd: join(import.meta.dirname, "../.."), stdio: "inherit" });
}

export const entries = (page: Page) => page.locator("[data-entry]");

export const scroller = (page: Page) => page.getByRole("region", { name: "Entries" }).locator("> div");
