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
  async function answer(methods, name, params) {
    try {
      const method = Object.hasOwn(methods, name) ? methods[name] : void 0;
      if (!method) throw new Failure("internal", `no method ${name}`);
      return { result: await method(params) ?? null };
    } catch (error) {
      return { error: problemOf(error) };
    }
  }

  // src/background/link.ts
  var HOST = "app.errand.relay";
  var PROTOCOL = 1;
  var browserKind = "debugger" in chrome ? "chromium" : "firefox";
  var current;
  function tell(event, params) {
    current?.postMessage({ event, params });
  }
  function connect(methods, onClose) {
    const port = chrome.runtime.connectNative(HOST);
    current = port;
    let pieces = "";
    let open2 = true;
    port.onMessage.addListener(async (message) => {
      if ("piece" in message) {
        pieces += message.piece;
        if (!message.last) return;
        message = JSON.parse(pieces);
        pieces = "";
      }
      const reply = await answer(methods, message.method, message.params);
      if (open2) port.postMessage({ id: message.id, ...reply });
    });
    port.onDisconnect.addListener(() => {
      open2 = false;
      current = void 0;
      void chrome.runtime.lastError;
      onClose();
      setTimeout(() => connect(methods, onClose), 1e3);
    });
    port.postMessage({ hello: { protocol: PROTOCOL, browser: browserKind } });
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
    return { id: tab.id, url: tab.url || tab.pendingUrl || "", title: tab.title ?? "", usedAt: tab.lastAccessed ?? 0 };
  }
  async function list() {
    return (await chrome.tabs.query({})).map(describe);
  }
  async function open({ active }) {
    const windows = await chrome.windows.getAll({ windowTypes: ["normal"] });
    const tab = windows.length ? await chrome.tabs.create({ url: "about:blank", active }) : (await chrome.windows.create({ url: "about:blank", focused: active }))?.tabs?.[0];
    if (!tab) throw new Failure("tab-gone");
    return describe(tab);
  }
  async function go({ tabId, url }) {
    await get(tabId);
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

  // src/background/watch.ts
  var watches = /* @__PURE__ */ new Map();
  var fresh = () => ({ navigations: 0, opened: [], pending: /* @__PURE__ */ new Map() });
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
      watch.since.loadError = void 0;
    });
    const arrived = (d) => {
      if (real(d)) watch.navigating = false;
    };
    top(nav.onDOMContentLoaded, arrived);
    top(nav.onCompleted, arrived);
    top(nav.onReferenceFragmentUpdated, (d) => {
      watch.since.navigations++;
      arrived(d);
    });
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
    on(watch, net.onBeforeRequest, (d) => watch.since.pending.set(d.requestId, isWrite(d)), filter);
    const failed = (d) => {
      if (d.type === "main_frame" && watch.since.pending.has(d.requestId)) watch.since.loadError = d.error;
      watch.since.pending.delete(d.requestId);
    };
    on(watch, net.onErrorOccurred, failed, filter);
    on(watch, net.onCompleted, (d) => watch.since.pending.delete(d.requestId), filter);
    const answered = (d) => {
      if (d.type === "main_frame") watch.since.status = d.statusCode;
      if (watch.since.pending.get(d.requestId) && (d.statusCode ?? 0) >= 400) {
        watch.since.failedWrite = `${d.statusCode} ${d.url}`;
      }
    };
    on(watch, net.onResponseStarted, answered, filter);
  }
  async function hold({ tabId }) {
    const tab = await get(tabId);
    let watch = watches.get(tabId);
    if (!watch) {
      watch = { tabId, navigating: false, since: fresh(), attached: false, onDialog: /* @__PURE__ */ new Set(), unlisten: [] };
      watches.set(tabId, watch);
      watchNavigation(watch);
      watchRequests(watch);
      on(watch, chrome.tabs.onRemoved, (gone) => gone === tabId && release({ tabId }));
    }
    if (tab.discarded) {
      watch.navigating = true;
      await chrome.tabs.reload(tabId);
    }
    await attach(watch);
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
  }
  async function state({ tabId }) {
    const tab = await get(tabId);
    const { since, navigating, dialog, attached, debuggerProblem } = held(tabId);
    const pending = [...since.pending.values()];
    return {
      ...since,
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
      return;
    }
    watch.attached = true;
    watch.debuggerProblem = void 0;
    const ignore = () => {
    };
    chrome.debugger.sendCommand(target, "Page.enable").catch(ignore);
    chrome.debugger.sendCommand(target, "Page.setWebLifecycleState", { state: "active" }).catch(ignore);
    chrome.debugger.sendCommand(target, "Emulation.setFocusEmulationEnabled", { enabled: true }).catch(ignore);
  }
  async function detach(watch) {
    if (watch.attached) await chrome.debugger.detach({ tabId: watch.tabId }).catch(() => {
    });
  }
  async function sendCommands(args) {
    const watch = held(args.tabId);
    const target = { tabId: watch.tabId };
    const send2 = async () => (await Promise.all(args.commands.map((c) => chrome.debugger.sendCommand(target, c.method, c.params)))).at(-1);
    return args.duringDialog ? send2() : unlessDialog(watch, send2);
  }
  if (browserKind === "chromium") {
    chrome.debugger.onEvent.addListener((source, method, params) => {
      const watch = watchOf(source.tabId);
      if (!watch) return;
      if (method === "Page.javascriptDialogOpening") {
        const { type, message } = params;
        watch.dialog = { kind: type, message };
        for (const tell2 of watch.onDialog) tell2();
      } else if (method === "Page.javascriptDialogClosed") {
        watch.dialog = void 0;
      }
    });
    chrome.debugger.onDetach.addListener((source, reason) => {
      const watch = watchOf(source.tabId);
      if (watch) Object.assign(watch, { attached: false, dialog: void 0, debuggerProblem: reason });
    });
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

  // src/background/shared.ts
  var shared = /* @__PURE__ */ new Set();
  function moved(tabId, url) {
    if (shared.has(tabId)) tell("tab.moved", { tabId, url });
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
    return (await get(tabId)).url ?? "";
  }
  function unshare({ tabId }) {
    if (shared.delete(tabId) && shared.size === 0) listen("removeListener");
  }
  function unshareAll() {
    for (const tabId of [...shared]) unshare({ tabId });
  }

  // src/background/main.ts
  connect(
    {
      "tabs.list": list,
      "tabs.open": open,
      "tabs.go": go,
      "tabs.close": close,
      "tabs.focus": focus,
      "tab.hold": hold,
      "tab.release": release,
      "tab.begin": begin,
      "tab.state": state,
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
