// Chromium holds a request in its debugger: the tab's, and that of each frame and service worker of its own process.
// A launched browser's pipe could hold more, but the user's own browser has none, and one way serves both.
import { childrenOf, followChildren, type Session, send } from "../attachments";
import { listenInChild } from "../capture/debugged";
import { isEmptied } from "../loan/storage";
import { watchOf } from "../watch";
import { bar, lift } from "./bars";
import { type Guarded, guardOf, lost } from "./tabs";
import { type Grip, LONGEST_BODY, type Request, submit } from "./waiting";

interface Paused {
  requestId: string;
  redirectedRequestId?: string;
  frameId: string;
  resourceType: string;
  responseErrorReason?: string;
  responseStatusCode?: number;
  request: {
    url: string;
    method: string;
    headers: Record<string, string>;
    hasPostData?: boolean;
    postDataEntries?: { bytes?: string }[];
  };
}

interface Held {
  everything: boolean;
  topFrame?: string;
  /** The sessions below the tab's, and whether each is a worker's. */
  sessions: Map<string, boolean>;
  ready: Promise<unknown>;
}

const KINDS: Record<string, Request["kind"]> = {
  Document: "frame",
  XHR: "script",
  Fetch: "script",
  Ping: "beacon",
  CSPViolationReport: "beacon",
};
/** The types that can carry a body. */
const WRITERS = ["Document", "XHR", "Fetch", "Ping", "Other"];
/** Chromium refuses this port, and opens no connection to it. */
const NOWHERE = "http://127.0.0.1:1/";

/** How long a parked request may take to come by again. One that its page has aborted never does. */
const RETURN_MS = 3000;

const tabs = new Map<number, Held>();
/** Parked requests, each with what to do once it has failed to reach NOWHERE. */
const parking = new Map<string, () => void>();
/** Parked requests that were let go, each with what to call when it comes by once more. */
const released = new Map<string, { url: string; came: () => void }>();

/** Says whether something happens within RETURN_MS. */
const soon = (listen: (happened: () => void) => void) =>
  new Promise<boolean>((settle) => {
    listen(() => settle(true));
    setTimeout(settle, RETURN_MS, false);
  });

function intercept(to: Session, everything: boolean) {
  const patterns = everything ? [{ urlPattern: "*" }] : WRITERS.map((resourceType) => ({ resourceType }));
  return chrome.debugger.sendCommand(to, "Fetch.enable", { patterns });
}

export async function grip({ tabId, everything }: Guarded): Promise<void> {
  if (!watchOf(tabId)?.attached) return;
  let held = tabs.get(tabId);
  if (!held) {
    const fresh: Held = { everything, sessions: new Map(), ready: Promise.resolve() };
    tabs.set(tabId, fresh);
    const named = chrome.debugger.getTargets().then((all) => {
      fresh.topFrame = all.find((target) => target.tabId === tabId)?.id;
    });
    // Those that capture has attached to are not told of again.
    const known = [...childrenOf(tabId)].map(([sessionId, type]) => gripChild(tabId, sessionId, type));
    // A page that hangs never confirms, but its frames are attached before it is asked.
    const all = Promise.all([...known, followChildren({ tabId })]);
    const followed = Promise.race([all, new Promise((go) => setTimeout(go, 300))]);
    fresh.ready = Promise.all([named, intercept({ tabId }, everything), followed]);
    held = fresh;
  } else if (everything && !held.everything) {
    held.everything = true;
    const below = [...held.sessions.keys()].map((sessionId) => intercept({ tabId, sessionId }, true));
    held.ready = Promise.all([intercept({ tabId }, true), Promise.allSettled(below)]);
  }
  await held.ready;
}

export function loosen({ tabId }: Guarded): void {
  tabs.delete(tabId);
}

function describe(p: Paused, held: Held, from: Session): Request {
  const { url, method, headers, hasPostData, postDataEntries = [] } = p.request;
  const page = p.resourceType === "Document" && p.frameId === held.topFrame;
  let room = Math.ceil(LONGEST_BODY / 3) * 4;
  const body = postDataEntries.map(({ bytes = "" }) => {
    room -= bytes.length;
    return bytes.slice(0, Math.max(0, room + bytes.length));
  });
  const missing = postDataEntries.some((entry) => entry.bytes === undefined);
  return {
    method,
    url,
    kind: page ? "page" : (KINDS[p.resourceType] ?? "other"),
    from: headers.Origin ?? headers.Referer,
    redirected: p.redirectedRequestId !== undefined,
    aside: page
      ? watchOf(from.tabId)?.since.asked.get(url) === false
      : held.sessions.get(from.sessionId ?? "") === true,
    body,
    headers: held.everything ? Object.values(headers).join("\n") : undefined,
    unread: room < 0 || missing || (hasPostData === true && body.length === 0),
  };
}

/**
 * A paused request is sent when the debugger detaches, which a person can make it do and a dying
 * browser does. So one that must wait is steered NOWHERE, and waits as that failure instead. To let it go,
 * it is redirected to its own address, which sends the same method and body.
 */
function gripOn(to: Session, { requestId, request }: Paused): Grip {
  let parked: Promise<boolean> | undefined;
  const fail = () => send(to, "Fetch.failRequest", { requestId, errorReason: "Aborted" });
  const redirect = async () => {
    const back = soon((came) => released.set(requestId, { url: request.url, came }));
    const responseHeaders = Object.entries({
      Location: request.url,
      "Cache-Control": "no-store",
      "Access-Control-Allow-Origin": request.headers.Origin ?? "*",
      "Access-Control-Allow-Credentials": "true",
    }).map(([name, value]) => ({ name, value }));
    const reply = { requestId, responseCode: 307, responseHeaders, body: "" };
    const left = (await send(to, "Fetch.fulfillRequest", reply)) !== undefined && (await back);
    released.delete(requestId);
    return left;
  };
  return {
    park() {
      const failed = soon((done) => parking.set(requestId, done));
      const detour = { requestId, url: NOWHERE, interceptResponse: true };
      parked = send(to, "Fetch.continueRequest", detour).then((taken) => taken !== undefined && failed);
    },
    pass: () =>
      parked?.then(redirect) ??
      send(to, "Fetch.continueRequest", { requestId }).then((taken) => taken !== undefined),
    block: () => void (parked?.then(fail) ?? fail()),
  };
}

function paused(from: Session, p: Paused): void {
  const { requestId, redirectedRequestId = "" } = p;
  const mine = guardOf(from.tabId);
  const held = mine && tabs.get(mine.tabId);
  const awaited = released.get(redirectedRequestId);
  const again = awaited?.url === p.request.url;
  if (again) awaited?.came();
  if (parking.has(requestId)) {
    parking.get(requestId)?.();
    parking.delete(requestId);
  } else if (again || !mine || !held || p.responseErrorReason || p.responseStatusCode) {
    void send(from, "Fetch.continueRequest", { requestId });
  } else submit(mine.tabId, mine.owner, describe(p, held, from), gripOn(from, p));
}

async function gripChild(tabId: number, sessionId: string, type: string): Promise<void> {
  const to = { tabId, sessionId };
  const held = tabs.get(tabId);
  // A dedicated worker's requests come by its frame's session.
  if (held && (type === "iframe" || type === "service_worker")) {
    held.sessions.set(sessionId, type !== "iframe");
    const gripped = intercept(to, held.everything).catch(() => {});
    if (type === "iframe") void followChildren(to);
    // A worker that is starting confirms nothing until it runs; the order of the commands is enough.
    if (type === "iframe") await gripped;
  }
}

/** A new frame or worker waits until both the guard and capture have had their say. */
async function attached(tabId: number, sessionId: string, type: string): Promise<void> {
  listenInChild({ tabId, sessionId }, type);
  await gripChild(tabId, sessionId, type);
  await send({ tabId, sessionId }, "Runtime.runIfWaitingForDebugger");
}

if ("debugger" in chrome) {
  chrome.debugger.onEvent.addListener((from, method, params) => {
    const child = params as { sessionId: string; targetInfo: { type: string } };
    if (from.tabId === undefined || isEmptied(from.tabId)) return;
    if (method === "Fetch.requestPaused") paused(from, params as unknown as Paused);
    else if (method === "Target.attachedToTarget")
      void attached(from.tabId, child.sessionId, child.targetInfo.type);
    else if (method === "Target.detachedFromTarget") tabs.get(from.tabId)?.sessions.delete(child.sessionId);
  });
  chrome.debugger.onDetach.addListener(({ tabId = -1 }) => {
    const mine = guardOf(tabId);
    if (!tabs.delete(tabId) || !mine) return;
    // Nothing guards the tab until the rule stands, so it comes before the question of why.
    void bar(tabId);
    // Closing the tab detaches too, and that is no loss.
    chrome.tabs.get(tabId).then(
      () => lost(mine),
      () => lift(tabId),
    );
  });
}
