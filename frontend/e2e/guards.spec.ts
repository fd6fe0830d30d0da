import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { test as base } from "./errand";

/** Another server on this computer, which notes the path and headers of each request. */
const test = base.extend<{ other: { address: string; got: string[] } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  other: async ({}, use) => {
    const got: string[] = [];
    const server = createServer((request, response) => {
      got.push(`${request.url} ${JSON.stringify(request.headers)}`);
      response.writeHead(200, { "Content-Type": "text/html" }).end("<title>Other</title>");
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    await use({ address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, got });
    server.close().closeAllConnections();
  },
});

test("a model's answer loads nothing, and links to no page that the run has not read", async ({
  errand,
  model,
  other,
}) => {
  const summary = `![a](${other.address}/a.png) <img src="${other.address}/b.png"> [c](${other.address}/c)`;
  model.reply({ tool: "finish", args: { summary, done: false } });
  await errand.start("Find the opening hours");
  await expect(errand.lastRun).toContainText(
    `a (${other.address}/a.png) <img src="${other.address}/b.png"> c (${other.address}/c)`,
  );
  await expect(errand.lastRun.locator("img, a")).toHaveCount(0);
  expect(other.got).toEqual([]);
});

test("the page runs no inline script, and loads nothing from elsewhere", async ({ page, backend, other }) => {
  await page.goto(await backend.start());
  await page.evaluate((address) => {
    document.addEventListener("securitypolicyviolation", (e) =>
      document.body.classList.add(e.effectiveDirective),
    );
    const add = (tag: string, properties: object) =>
      document.body.append(Object.assign(document.createElement(tag), properties));
    add("script", { textContent: "document.title = 'ran'" });
    add("style", { textContent: "body { color: red }" });
    add("img", { src: `${address}/image` });
    add("iframe", { src: `${address}/frame` });
    fetch(`${address}/fetch`).catch(() => {});
  }, other.address);
  await expect(page.locator("body")).toContainClass(
    "script-src-elem style-src-elem img-src frame-src connect-src",
  );
  await expect(page).toHaveTitle("Errand");
  expect(other.got).toEqual([]);
});

test("another local server gets no token, and cannot frame the page", async ({ page, backend, other }) => {
  const address = await backend.start();
  await page.goto(address);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Welcome to Errand" })).toBeVisible();

  await page.evaluate((to) => location.assign(to), other.address);
  await expect(page).toHaveTitle("Other");
  expect(other.got.join()).not.toContain(new URL(address).searchParams.get("token"));

  await page.setContent(`<iframe src="${address}"></iframe>`);
  expect(page.frames().map((frame) => frame.url())).toEqual([
    `${other.address}/`,
    "chrome-error://chromewebdata/",
  ]);
});
