"use strict";
(() => {
  // src/failure.ts
  var Failure = class extends Error {
    constructor(code, message = "") {
      super(message);
      this.code = code;
    }
    code;
  };
  function problemOf(error) {
    return {
      code: error instanceof Failure ? error.code : "internal",
      message: error instanceof Error ? error.message : String(error)
    };
  }
  async function answer(methods2, name, params) {
    try {
      const method = Object.hasOwn(methods2, name) ? methods2[name] : void 0;
      if (!method) throw new Failure("internal", `no method ${name}`);
      return { result: await method(params) ?? null };
    } catch (error) {
      return { error: problemOf(error) };
    }
  }

  // src/background/identity.ts
  function brand() {
    if (!("debugger" in chrome)) return "Firefox";
    const { userAgentData } = navigator;
    const brands = userAgentData?.brands.map((entry) => entry.brand).join() ?? "";
    return ["Edge", "Brave", "Chrome"].find((name) => brands.includes(name)) ?? "Chromium";
  }
  async function kept() {
    return await chrome.storage.local.get({ id: "", name: brand(), off: false });
  }
  function keep(change) {
    return chrome.storage.local.set(change);
  }
  async function identify(change) {
    const old = await kept();
    const now = { id: change.renew || !old.id ? crypto.randomUUID() : old.id, name: change.name ?? old.name };
    await keep(now);
    return now;
  }

  // src/background/link.ts
  var HOST = "app.errand.relay";
  var PROTOCOL = 1;
  var SHORTEST_REST_MS = 250;
  var LONGEST_REST_MS = 8e3;
  var browserKind = "debugger" in chrome ? "chromium" : "firefox";
  var methods = {};
  var onClose = () => {
  };
  var port;
  var state = { is: "starting" };
  var off;
  var restMs = SHORTEST_REST_MS;
  var retry;
  var lastAsk = 0;
  var asks = /* @__PURE__ */ new Map();
  var linkState = () => state;
  function become(next) {
    state = next;
    void chrome.action.setBadgeText({ text: next.is === "off" ? "off" : "" });
  }
  function tell(event, params) {
    if (state.is === "linked") port?.postMessage({ event, params });
  }
  var unlinked = { code: "no-link", message: "The link to Errand is down. Open Errand, and try again." };
  async function ask(event, params) {
    const error = await new Promise((settle) => {
      if (state.is !== "linked" || !port) return settle(unlinked);
      asks.set(++lastAsk, settle);
      port.postMessage({ ask: lastAsk, event, params });
    });
    if (error) throw new Failure(error.code, error.message);
  }
  async function welcome(from, word) {
    const who = word.launched ? { id: "", name: "" } : await identify(word);
    if (from === port && (word.launched || word.name)) {
      become({ is: "linked", name: who.name, launched: word.launched });
    }
    return who;
  }
  function open() {
    if (port || off !== false) return;
    clearTimeout(retry);
    const mine = chrome.runtime.connectNative(HOST);
    const all = { ...methods, "link.welcome": welcome.bind(null, mine) };
    let pieces = "";
    let heard = false;
    port = mine;
    mine.onMessage.addListener(async function hear(message) {
      if (mine !== port) return;
      heard = true;
      if ("piece" in message) {
        pieces += message.piece;
        if (!message.last) return;
        const whole = JSON.parse(pieces);
        pieces = "";
        return hear(whole);
      }
      if ("waiting" in message) return become({ is: "no-app" });
      if ("refused" in message) return become({ is: "refused", why: message.refused });
      if ("answer" in message) {
        asks.get(message.answer)?.(message.error);
        asks.delete(message.answer);
        return;
      }
      const reply = await answer(all, message.method, message.params);
      if (mine === port) mine.postMessage({ id: message.id, ...reply });
      else if (state.is !== "linked") onClose();
    });
    mine.onDisconnect.addListener(() => {
      const why = (chrome.runtime.lastError ?? mine.error)?.message ?? "";
      if (mine !== port) return;
      closed(heard ? { is: "no-app" } : { is: "no-host", why });
      restMs = heard ? SHORTEST_REST_MS : Math.min(restMs * 2, LONGEST_REST_MS);
      retry = setTimeout(open, restMs);
    });
    mine.postMessage({ hello: { protocol: PROTOCOL, browser: browserKind } });
  }
  function closed(next) {
    port = void 0;
    become(next);
    for (const settle of asks.values()) settle(unlinked);
    asks.clear();
    onClose();
  }
  function setOff(now) {
    off = now;
    if (off) {
      clearTimeout(retry);
      port?.disconnect();
      closed({ is: "off" });
      void chrome.alarms.clear("link");
      return;
    }
    if (state.is === "off") become({ is: "starting" });
    void chrome.alarms.create("link", { periodInMinutes: 0.5 });
    open();
  }
  async function switchOff(now) {
    setOff(now);
    await keep({ off: now });
  }
  function connect(offered, closing) {
    methods = offered;
    onClose = closing;
    chrome.runtime.onStartup.addListener(open);
    chrome.alarms.onAlarm.addListener(open);
    void kept().then((stored) => setOff(off ?? stored.off));
  }

  // src/background/tabs.ts
  async function get(tabId) {
    try {
      return await chrome.tabs.get(tabId);
    } catch {
      throw new Failure("tab-gone");
    }
  }
  function describe(tab) {
    return {
      id: tab.id,
      url: tab.url || tab.pendingUrl || "",
      title: tab.title ?? "",
      active: tab.active,
      usedAt: tab.lastAccessed ?? 0
    };
  }
  async function list() {
    return (await chrome.tabs.query({})).map(describe);
  }
  async function open2({ active }) {
    const windows = await chrome.windows.getAll({ windowTypes: ["normal"] });
    const tab = windows.length ? await chrome.tabs.create({ url: "about:blank", active }) : (await chrome.windows.create({ url: "about:blank", focused: active }))?.tabs?.[0];
    if (!tab) throw new Failure("tab-gone");
    return describe(tab);
  }
  async function untilOpened(tabId) {
    for (const until = Date.now() + 5e3; Date.now() < until; ) {
      const tab = await get(tabId);
      if ((tab.pendingUrl || tab.url || "about:blank") !== "about:blank") return;
      if (tab.status === "complete" && await hasCommitted(tabId)) return;
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  }
  async function hasCommitted(tabId) {
    if (browserKind !== "chromium") return true;
    const tree = chrome.debugger.sendCommand({ tabId }, "Page.getFrameTree");
    return tree.then(
      ({ frameTree }) => frameTree.frame.url === "about:blank",
      () => true
    );
  }
  async function go({ tabId, url }) {
    await untilOpened(tabId);
    await chrome.tabs.update(tabId, { url });
  }
  async function close({ tabId }) {
    await get(tabId);
    await chrome.tabs.remove(tabId);
  }
  async function focus({ tabId }) {
    await get(tabId);
    await chrome.tabs.update(tabId, { active: true });
  }
  async function travel({ tabId, way }) {
    await get(tabId);
    try {
      await { back: chrome.tabs.goBack, forward: chrome.tabs.goForward, reload: chrome.tabs.reload }[way](
        tabId
      );
    } catch {
      throw new Failure("no-history");
    }
  }
  async function zoom({ tabId, factor }) {
    await get(tabId);
    await chrome.tabs.setZoomSettings(tabId, { scope: "per-tab" }).catch(() => {
    });
    await chrome.tabs.setZoom(tabId, factor);
  }

  // src/background/shared.ts
  var shared = /* @__PURE__ */ new Set();
  var isShared = (tabId) => shared.has(tabId);
  function moved(tabId, url) {
    if (!shared.has(tabId)) return;
    tell("tab.moved", { tabId, url });
    mark(tabId);
  }
  function mark(tabId) {
    chrome.action.setBadgeText({ tabId, text: shared.has(tabId) ? "MCP" : null }).catch(() => {
    });
  }
  var committed = (d) => d.frameId === 0 && moved(d.tabId, d.url);
  var updated = (tabId, change) => change.url && moved(tabId, change.url);
  var removed = (tabId) => moved(tabId, "");
  var replaced = (_by, tabId) => moved(tabId, "");
  function listen(how) {
    chrome.webNavigation.onCommitted[how](committed);
    chrome.tabs.onUpdated[how](updated);
    chrome.tabs.onRemoved[how](removed);
    chrome.tabs.onReplaced?.[how](replaced);
  }
  async function share({ tabId }) {
    if (shared.size === 0) listen("addListener");
    shared.add(tabId);
    mark(tabId);
    return (await get(tabId)).url ?? "";
  }
  function unshare({ tabId }) {
    if (!shared.delete(tabId)) return;
    mark(tabId);
    if (shared.size === 0) listen("removeListener");
  }
  function unshareAll() {
    for (const tabId of [...shared]) unshare({ tabId });
  }

  // src/background/button.ts
  var presses = {
    status: ({ tabId }) => ({
      link: linkState(),
      shared: tabId !== void 0 && isShared(tabId)
    }),
    switch: ({ off: off2 }) => switchOff(off2 === true),
    run: ({ tabId, goal }) => ask("run", { tabId, goal }),
    share: ({ tabId }) => ask("share", { tabId }),
    unshare: ({ tabId }) => ask("unshare", { tabId }),
    rename: ({ name }) => ask("rename", { name })
  };
  chrome.runtime.onMessage.addListener((message, sender, reply) => {
    if (sender.url !== chrome.runtime.getURL("popup.html")) return false;
    void answer(presses, message.press, message).then(reply);
    return true;
  });
  void chrome.action.setBadgeBackgroundColor({ color: "#ffc65c" });

  // src/background/clipboard.ts
  async function clipboard({ text }) {
    if (browserKind === "firefox") {
      if (text === void 0) return navigator.clipboard.readText();
      await navigator.clipboard.writeText(text);
      return text;
    }
    await chrome.offscreen.createDocument({
      url: "offscreen.html",
      reasons: ["CLIPBOARD"],
      justification: "The clipboard tool"
    });
    try {
      return await chrome.runtime.sendMessage({ clipboard: { text } });
    } finally {
      await chrome.offscreen.closeDocument();
    }
  }

  // src/background/watch.ts
  var watches = /* @__PURE__ */ new Map();
  var fresh = () => ({
    navigations: 0,
    opened: [],
    downloads: [],
    asked: /* @__PURE__ */ new Set(),
    pending: /* @__PURE__ */ new Map()
  });
  function watchOf(tabId) {
    return tabId === void 0 ? void 0 : watches.get(tabId);
  }
  function held(tabId) {
    const watch = watches.get(tabId);
    if (!watch) throw new Failure("tab-gone");
    return watch;
  }
  async function unlessDialog(watch, work) {
    if (watch.dialog) throw new Failure("dialog-open");
    const { promise, reject } = Promise.withResolvers();
    const tell2 = () => reject(new Failure("dialog-open"));
    watch.onDialog.add(tell2);
    try {
      return await Promise.race([work(), promise]);
    } finally {
      watch.onDialog.delete(tell2);
    }
  }
  function on(watch, event, handle, ...filter) {
    const listener = (details) => void handle(details);
    event.addListener(listener, ...filter);
    watch.unlisten.push(() => event.removeListener(listener));
  }
  function watchNavigation(watch) {
    const nav = chrome.webNavigation;
    const top = (event, handle) => on(watch, event, (d) => d.tabId === watch.tabId && d.frameId === 0 && handle(d));
    const real = (d) => d.url !== "about:blank";
    top(nav.onBeforeNavigate, (d) => {
      if (!real(d)) return;
      watch.navigating = true;
      watch.since.navigations++;
      watch.since.committed = false;
      watch.since.loadError = void 0;
    });
    top(nav.onCommitted, (d) => {
      if (!real(d)) return;
      watch.navigating = true;
      watch.since.committed = true;
      if (/ABORT|2152398850/.test(watch.since.loadError ?? "")) watch.since.loadError = void 0;
    });
    const arrived = (d) => {
      if (real(d)) watch.navigating = false;
    };
    top(nav.onDOMContentLoaded, arrived);
    top(nav.onCompleted, arrived);
    const moved2 = (d) => {
      watch.since.navigations++;
      if (!watch.since.committed) arrived(d);
    };
    top(nav.onReferenceFragmentUpdated, moved2);
    top(nav.onHistoryStateUpdated, () => watch.since.navigations++);
    top(nav.onErrorOccurred, (d) => {
      if (real(d)) watch.since.loadError ??= d.error;
      arrived(d);
    });
    on(watch, nav.onCreatedNavigationTarget, (d) => {
      if (d.sourceTabId === watch.tabId) watch.since.opened.push(d.tabId);
    });
  }
  function watchRequests(watch) {
    const types = ["main_frame", "sub_frame", "script", "stylesheet", "xmlhttprequest"];
    const filter = { urls: ["http://*/*", "https://*/*"], tabId: watch.tabId, types };
    const isWrite = (d) => d.method !== "GET" && d.method !== "HEAD" && d.method !== "OPTIONS";
    const net = chrome.webRequest;
    const began = (d) => {
      watch.since.pending.set(d.requestId, isWrite(d) || watch.since.pending.get(d.requestId) === true);
      if (d.type === "main_frame") watch.since.asked.add(d.url);
    };
    on(watch, net.onBeforeRequest, began, filter);
    const failed = (d) => {
      if (d.type === "main_frame" && watch.since.pending.has(d.requestId)) watch.since.loadError = d.error;
      watch.since.pending.delete(d.requestId);
    };
    on(watch, net.onErrorOccurred, failed, filter);
    on(watch, net.onCompleted, (d) => watch.since.pending.delete(d.requestId), filter);
    const answered = (d) => {
      if (d.type === "main_frame") {
        watch.since.status = d.statusCode;
        watch.posted = isWrite(d);
      }
      if ((isWrite(d) || watch.since.pending.get(d.requestId)) && (d.statusCode ?? 0) >= 400) {
        watch.since.failedWrite = `${d.statusCode} ${d.url}`;
      }
    };
    on(watch, net.onHeadersReceived, answered, filter);
    on(watch, net.onResponseStarted, answered, filter);
  }
  function watchDownloads(watch) {
    on(watch, chrome.downloads.onCreated, async (item) => {
      const { since } = watch;
      const { url = "" } = await chrome.tabs.get(watch.tabId).catch(() => ({ url: "" }));
      const ofPage = (address) => !!address && URL.parse(address)?.origin === URL.parse(url)?.origin;
      const ours = since.asked.has(item.url) || ofPage(item.url) || ofPage(item.referrer) || item.url.startsWith("data:");
      if (ours && !item.byExtensionId) since.downloads.push(item.id);
    });
  }
  async function hold({ tabId }) {
    const tab = await get(tabId);
    let watch = watches.get(tabId);
    if (!watch) {
      watch = { tabId, navigating: false, since: fresh(), attached: false, onDialog: /* @__PURE__ */ new Set(), unlisten: [] };
      watches.set(tabId, watch);
      watchNavigation(watch);
      watchRequests(watch);
      watchDownloads(watch);
      on(watch, chrome.tabs.onRemoved, (gone) => gone === tabId && release({ tabId }));
    }
    if (tab.discarded) {
      watch.navigating = true;
      await chrome.tabs.reload(tabId);
    }
    await attach(watch);
    await keepDrawing(watch);
  }
  async function release({ tabId }) {
    const watch = watches.get(tabId);
    if (!watch) return;
    watches.delete(tabId);
    for (const unlisten of watch.unlisten) unlisten();
    await detach(watch);
  }
  function releaseAll() {
    for (const tabId of [...watches.keys()]) void release({ tabId });
  }
  async function begin({ tabId }) {
    const watch = held(tabId);
    watch.since = fresh();
    await attach(watch);
    await keepDrawing(watch);
  }
  async function state2({ tabId }) {
    const tab = await get(tabId);
    const { since, navigating, posted, dialog, attached, debuggerProblem } = held(tabId);
    const pending = [...since.pending.values()];
    return {
      ...since,
      asked: void 0,
      posted,
      url: tab.url || tab.pendingUrl || "",
      title: tab.title ?? "",
      loading: tab.status === "loading",
      pending: pending.length,
      writing: pending.includes(true),
      navigating,
      dialog,
      attached,
      debuggerProblem
    };
  }

  // src/background/debugger.ts
  async function attach(watch) {
    if (browserKind !== "chromium" || watch.attached) return;
    const target = { tabId: watch.tabId };
    try {
      await chrome.debugger.attach(target, "1.3");
    } catch (error) {
      watch.debuggerProblem = error instanceof Error ? error.message : String(error);
      tell("debugger.attached", { problem: watch.debuggerProblem });
      return;
    }
    tell("debugger.attached", {});
    watch.attached = true;
    watch.debuggerProblem = void 0;
    const ignore = () => {
    };
    chrome.debugger.sendCommand(target, "Page.enable").catch(ignore);
    chrome.debugger.sendCommand(target, "Page.setWebLifecycleState", { state: "active" }).catch(ignore);
    chrome.debugger.sendCommand(target, "Emulation.setFocusEmulationEnabled", { enabled: true }).catch(ignore);
  }
  async function keepDrawing(watch) {
    if (!watch.attached || watch.drawing || (await chrome.tabs.get(watch.tabId)).active) return;
    watch.drawing = true;
    const tiny = { format: "jpeg", quality: 1, maxWidth: 16, maxHeight: 16 };
    chrome.debugger.sendCommand({ tabId: watch.tabId }, "Page.startScreencast", tiny).catch(() => {
    });
  }
  async function detach(watch) {
    if (watch.attached) await chrome.debugger.detach({ tabId: watch.tabId }).catch(() => {
    });
  }
  async function sendCommands(args) {
    const watch = held(args.tabId);
    const target = { tabId: watch.tabId };
    const send2 = async () => (await Promise.all(args.commands.map((c) => chrome.debugger.sendCommand(target, c.method, c.params)))).at(
      -1
    );
    return args.duringDialog ? send2() : unlessDialog(watch, send2);
  }
  if (browserKind === "chromium") {
    chrome.debugger.onEvent.addListener((source2, method, params) => {
      const watch = watchOf(source2.tabId);
      if (!watch) return;
      if (method === "Page.javascriptDialogOpening") {
        const { type, message } = params;
        watch.dialog = { kind: type, message };
        for (const tell2 of watch.onDialog) tell2();
      } else if (method === "Page.javascriptDialogClosed") {
        watch.dialog = void 0;
      }
    });
    chrome.debugger.onDetach.addListener((source2, reason) => {
      const watch = watchOf(source2.tabId);
      if (watch)
        Object.assign(watch, { attached: false, drawing: false, dialog: void 0, debuggerProblem: reason });
    });
  }

  // src/background/documents.ts
  var LARGEST_DOCUMENT = 30 << 20;
  function base64(bytes) {
    let text = "";
    for (let i = 0; i < bytes.length; i += 32768)
      text += String.fromCharCode(...bytes.subarray(i, i + 32768));
    return btoa(text);
  }
  async function source({ tabId }) {
    const { url = "" } = await get(tabId);
    if (!/^https?:/.test(url) || held(tabId).posted) throw new Failure("unreadable");
    const reply = await fetch(url, { credentials: "include", cache: "force-cache", redirect: "error" }).catch(
      () => void 0
    );
    const type = reply?.headers.get("content-type") ?? "";
    if (!reply?.body || !/^(application\/(pdf|(\w+\+)?json)|text\/plain)/i.test(type))
      throw new Failure("unreadable");
    const chunks = [];
    let size = 0;
    for (const reader = reply.body.getReader(); ; ) {
      const { value } = await reader.read();
      if (!value) break;
      size += value.length;
      if (size > LARGEST_DOCUMENT) {
        await reader.cancel();
        throw new Failure("too-large");
      }
      chunks.push(value);
    }
    return { url, type, data: base64(new Uint8Array(await new Blob(chunks).arrayBuffer())) };
  }
  async function capture({ tabId, rect }) {
    const tabs = chrome.tabs;
    const address = await tabs.captureTab(tabId, { format: "png", rect, scale: 1 });
    return address.slice(address.indexOf(",") + 1);
  }
  function download({ url }) {
    return chrome.downloads.download({ url, saveAs: false });
  }
  async function downloadState({ id }) {
    const [item] = await chrome.downloads.search({ id });
    return {
      state: item?.state ?? "interrupted",
      error: item?.error,
      file: item?.filename,
      bytes: item?.bytesReceived
    };
  }
  function cancelDownload({ id }) {
    return chrome.downloads.cancel(id);
  }

  // src/background/frames.ts
  async function inject({ tabId, frameId }, file, world) {
    try {
      const target = { tabId, frameIds: [frameId] };
      await chrome.scripting.executeScript({ target, files: [file], world, injectImmediately: true });
    } catch (error) {
      await get(tabId);
      throw new Failure("unreadable", String(error));
    }
  }
  async function send(where, message, mayInject) {
    let reply;
    try {
      reply = await chrome.tabs.sendMessage(where.tabId, message, { frameId: where.frameId });
    } catch (error) {
      if (mayInject && String(error).includes("Receiving end does not exist")) {
        await inject(where, "page.js", "ISOLATED");
        return send(where, message, false);
      }
    }
    if (reply) return reply;
    await get(where.tabId);
    throw new Failure("page-left");
  }
  async function callPage(params) {
    const { doc, op, args } = params;
    const reply = await unlessDialog(held(params.tabId), () => send(params, { doc, op, args }, true));
    if ("error" in reply) throw new Failure(reply.error.code, reply.error.message);
    return reply.result;
  }
  function watchWorld(where) {
    return unlessDialog(held(where.tabId), () => inject(where, "world.js", "MAIN"));
  }
  async function listFrames({ tabId }) {
    const frames = await chrome.webNavigation.getAllFrames({ tabId }) ?? [];
    return frames.filter((f) => !f.errorOccurred).map((f) => ({ id: f.frameId, parent: f.parentFrameId }));
  }
  async function evaluate({ tabId, code }) {
    const func = (source2) => new Promise((resolve) => resolve(Reflect.get(globalThis, "eval")(source2)));
    const run = () => chrome.scripting.executeScript({ target: { tabId }, world: "MAIN", func, args: [code] });
    const [outcome] = await unlessDialog(held(tabId), run);
    if (outcome && "error" in outcome && outcome.error) throw new Failure("script", String(outcome.error));
    return outcome?.result;
  }

  // src/background/main.ts
  connect(
    {
      "tabs.list": list,
      "tabs.open": open2,
      "tabs.go": go,
      "tabs.close": close,
      "tabs.focus": focus,
      "tabs.travel": travel,
      "tabs.zoom": zoom,
      "tab.source": source,
      "tab.capture": capture,
      "tab.evaluate": evaluate,
      "downloads.start": download,
      "downloads.state": downloadState,
      "downloads.cancel": cancelDownload,
      clipboard,
      "tab.hold": hold,
      "tab.release": release,
      "tab.begin": begin,
      "tab.state": state2,
      "tab.frames": listFrames,
      "tab.world": watchWorld,
      "tab.debug": sendCommands,
      "tab.share": share,
      "tab.unshare": unshare,
      "page.call": callPage
    },
    () => {
      releaseAll();
      unshareAll();
    }
  );
})();
