// The extension's part in a fence: it sends a place's requests to the backend's proxy, and shows each to the backend.
import { ask, browserKind } from "../link";
import { firefox, type Request, type Stage } from "./firefox";
import { loanStores } from "./stores";

interface Proxy {
  host: string;
  port: number;
  username: string;
  password: string;
}

const EVERYWHERE = { urls: ["<all_urls>"] };
const LONGEST_ADDRESS = 8192;
/** The guard's rules count up from 1. */
const READ_ONLY_RULE = 2 ** 31 - 1;
/** A proxy that cannot be reached: Firefox refuses the name without looking it up. */
const NOWHERE = { type: "http", host: "nowhere.onion", port: 1 };

/** The proxy of each fenced store. "" stands for the whole browser. */
const proxies = new Map<string, Proxy>();

/** Resolves to whether the backend lets a request leave. With no link, none does. */
function passes(store: string, { method, url, type }: Request): Promise<boolean> {
  const request = { method, type, url: url.split(/[?#]/)[0]?.slice(0, LONGEST_ADDRESS) };
  return ask(`fence.request ${store}`, request).then(
    () => true,
    () => false,
  );
}

function fenceOf({ cookieStoreId = "", url }: Request): string | undefined {
  if (!/^(http|ws)s?:/.test(url)) return undefined;
  if (loanStores.has(cookieStoreId)) return cookieStoreId;
  return proxies.has("") ? "" : undefined;
}

function route(request: Request) {
  const store = fenceOf(request);
  if (store === undefined) return undefined;
  const proxy = proxies.get(store);
  // The null keeps Firefox from going on without the proxy when that fails.
  if (!proxy) return [NOWHERE, null];
  const proxyAuthorizationHeader = `Basic ${btoa(`${proxy.username}:${proxy.password}`)}`;
  return [{ type: "http", host: proxy.host, port: proxy.port, proxyAuthorizationHeader }, null];
}

/** Gives a proxy of the backend's its password, and leaves any other question to the browser. */
function signIn({ isProxy, challenger }: Request) {
  const asks = [...proxies.values()].find(
    ({ host, port }) => challenger?.host === host && challenger.port === port,
  );
  return isProxy && asks ? { authCredentials: { username: asks.username, password: asks.password } } : {};
}

/** Firefox sends loopback past an extension's proxy, and the proxy sees no method inside TLS. So each request is asked about here. */
function screen(request: Request) {
  const store = fenceOf(request);
  if (store === undefined) return undefined;
  return proxies.has(store) ? passes(store, request).then((ok) => ({ cancel: !ok })) : { cancel: true };
}

/** Firefox writes a cookie to its database only if that has a date. One that deletes a cookie keeps it. */
function undated(cookie: string): string {
  const age = /;\s*max-age\s*=\s*(-?\d+)/i.exec(cookie)?.[1];
  const date = /;\s*expires\s*=([^;]*)/i.exec(cookie)?.[1] ?? "";
  const lasts = age === undefined ? Date.parse(date.replaceAll("-", " ")) > Date.now() : Number(age) > 0;
  return lasts ? cookie.replace(/;\s*(max-age|expires)\s*=[^;]*/gi, "") : cookie;
}

function keepOffDisk(request: Request) {
  const { responseHeaders = [] } = request;
  const cookies = responseHeaders.filter(({ name }) => name.toLowerCase() === "set-cookie");
  if (!fenceOf(request) || cookies.length === 0) return undefined;
  for (const header of cookies) header.value = header.value?.split("\n").map(undated).join("\n");
  return { responseHeaders };
}

let listening = false;

/** Firefox's listeners see every request of the browser, so they stand only while they are needed. */
export function listen(now: boolean): void {
  if (now === listening) return;
  listening = now;
  const stages: [Stage, (request: Request) => unknown, string[]][] = [
    [firefox.proxy.onRequest, route, []],
    [firefox.webRequest.onBeforeRequest, screen, ["blocking"]],
    [firefox.webRequest.onAuthRequired, signIn, ["blocking"]],
    [firefox.webRequest.onHeadersReceived, keepOffDisk, ["blocking", "responseHeaders"]],
  ];
  for (const [stage, listener, extra] of stages) {
    if (now) stage.addListener(listener, EVERYWHERE, extra);
    else stage.removeListener(listener);
  }
}

/** Chromium was launched behind the proxy, which serves it only once it has the password. */
async function raiseInChromium(readOnly: boolean): Promise<void> {
  if (readOnly) {
    const condition: chrome.declarativeNetRequest.RuleCondition = {
      excludedRequestMethods: ["get", "head", "options"],
      excludedResourceTypes: ["font"], // with no list, the top frame would be left out
    };
    await chrome.declarativeNetRequest.updateSessionRules({
      addRules: [{ id: READ_ONLY_RULE, action: { type: "block" }, condition }],
    });
  }
  // It cannot wait for the answer. The backend only learns here what its proxy and the rule block.
  chrome.webRequest.onBeforeRequest.addListener((request): undefined => {
    if (fenceOf(request) !== undefined) void passes("", request);
  }, EVERYWHERE);
  chrome.webRequest.onAuthRequired.addListener(
    (request, reply): undefined => void reply?.(signIn(request)),
    EVERYWHERE,
    ["asyncBlocking"],
  );
}

export async function raise(fence: { store: string; proxy: Proxy; readOnly: boolean }): Promise<void> {
  proxies.set(fence.store, fence.proxy);
  if (browserKind === "chromium") await raiseInChromium(fence.readOnly);
  else listen(true);
  // Calls to the browser keep their order, so after this one the listeners stand.
  await chrome.runtime.getPlatformInfo();
}

/** From now on, a loan's container reaches nothing. */
export function shut(store: string): void {
  loanStores.add(store);
  proxies.delete(store);
  listen(true);
}
