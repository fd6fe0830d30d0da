import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { type Browser, type BrowserContext, devices, expect, type Page } from "@playwright/test";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import type { Call } from "./model";

const pages: Record<string, string> = {
  "/join": `<label>Full name <input name="name"></label><label>Email <input name="email"></label>
    <label>Note <input name="note"></label><input type="hidden" name="csrf_token" value="k3Jd8sLq0Zx7Vb2Nm5Tc9Hy4">
    <button>Create account</button>`,
  "/plans": `<label>Full name <input name="name"></label><button>Create account</button>
    <label>Plan <select name="plan"><option>Free<option>Team<option>Business</select></label>`,
  "/login": `<label>User <input name="user"></label><label>Password <input name="password" type="password"></label>
    <button>Continue</button>`,
  "/cups": "<p>Espresso cups</p><p>Total: $24.00</p><button>Pay now</button>",
};

/** A site with a few forms, which keeps what it is sent. */
export class Site {
  readonly received: Record<string, string>[] = [];

  private readonly server = createServer(async (request, response) => {
    response.setHeader("Content-Type", "text/html");
    if (request.method === "POST") {
      const { csrf_token: _, ...form } = Object.fromEntries(new URLSearchParams(await text(request)));
      this.received.push(form);
      response.end("<title>Thanks</title><h1>Thank you, that went through.</h1>");
    } else {
      response.end(
        `<title>Shop</title><form method="post" action="/done">${pages[request.url ?? ""]}</form>`,
      );
    }
  });

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return this;
  }

  at(path: string) {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${path}`;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

export const fill = (submit: string, values: Record<string, string>): Call => ({
  tool: "fill",
  args: { submit, fields: Object.entries(values).map(([label, value]) => ({ label, value })) },
});

export const finish: Call = {
  tool: "finish",
  args: { summary: "That **went** through.", evidence: "Thank you, that went through." },
};

/** Calls the local API as the window does. */
export async function call(window: Page, method: string, path: string, data?: object) {
  const response = await window.request.fetch(new URL(path, window.url()).href, { method, data });
  return response.status() === 204 ? undefined : response.json();
}

/** Starts a run that plays a script, and returns its id. */
export async function play(
  window: Page,
  goal: string,
  url: string | undefined,
  ...script: Call[]
): Promise<string> {
  const run = await call(window, "POST", "v1/runs", { goal, url, planner: { kind: "scripted", script } });
  expect(run).toHaveProperty("id");
  return run.id;
}

export function newPhone(browser: Browser): Promise<BrowserContext> {
  const { defaultBrowserType: _, ...pixel } = devices["Pixel 7"];
  return browser.newContext({
    ...pixel,
    viewport: { width: 375, height: 760 },
    deviceScaleFactor: 2,
    reducedMotion: "reduce",
  });
}

/** Asks Settings for a code, and reads it from the screen as a camera would. */
export async function scan(window: Page): Promise<string> {
  await window.getByRole("button", { name: "Pair a phone" }).click();
  const image = window.getByRole("img", { name: "QR code" });
  await expect(image).toHaveJSProperty("complete", true);
  const { data, width, height } = PNG.sync.read(await image.screenshot());
  const found = jsQR(new Uint8ClampedArray(data), width, height);
  expect(found, "the QR code can be read").not.toBeNull();
  return found?.data ?? "";
}

/** Compares the short code on both screens, and confirms it on both. */
export async function confirm(window: Page, phone: Page) {
  await expect(phone.locator("[data-short-code]")).toHaveText(/^\d{3} \d{3}$/);
  await expect(window.locator("[data-short-code]")).toHaveText(
    await phone.locator("[data-short-code]").innerText(),
  );
  await phone.getByRole("button", { name: "Confirm" }).tap();
  await window.getByRole("button", { name: "Confirm" }).click();
  await expect(phone.getByRole("banner")).toContainText("Connected");
}
