// Chromium loads a new tab before a debugger can attach to it. So for as long as a click lets a page
// open one, a rule blocks that load. The tab is then guarded, and loads again.

const RULE = 1;
/** How long a click lets a page open a tab. */
const ACTIVATION_MS = 5000;
/** How long a new tab is given to run into the rule. */
const FIRST_LOAD_MS = 400;

let openers: string[] = [];
let known: number[] = [];
let ending: ReturnType<typeof setTimeout> | undefined;
/** The new tabs of guarded pages, each with what to call when its load has been blocked. */
const expected = new Map<number, () => void>();

function update(): Promise<void> {
  const condition: chrome.declarativeNetRequest.RuleCondition = {
    resourceTypes: ["main_frame"],
    initiatorDomains: openers,
    excludedTabIds: [...known, -1],
  };
  return chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [RULE],
    addRules: openers.length ? [{ id: RULE, action: { type: "block" }, condition }] : [],
  });
}

async function letIn(tabId: number): Promise<void> {
  known.push(tabId);
  await update();
}

function blocked({ tabId, error }: { tabId: number; error: string }): void {
  if (!error.includes("BLOCKED_BY_CLIENT")) return;
  const waiter = expected.get(tabId);
  if (waiter) waiter();
  // The user opened it, from another tab of the same site.
  else if (tabId >= 0 && !known.includes(tabId)) void letIn(tabId).then(() => loadAgain(tabId));
}

async function loadAgain(tabId: number): Promise<void> {
  for (let tries = 0; tries < 400 && (await chrome.tabs.get(tabId)).status !== "complete"; tries++) {
    await new Promise((go) => setTimeout(go, 5));
  }
  // The debugger's reload sends a form again without asking.
  await chrome.debugger.sendCommand({ tabId }, "Page.reload").catch(() => chrome.tabs.reload(tabId));
}

export async function stopNewTabs(hosts: string[]): Promise<void> {
  clearTimeout(ending);
  ending = setTimeout(end, ACTIVATION_MS);
  const open = (await chrome.tabs.query({})).flatMap((tab) => tab.id ?? []);
  if (hosts.every((host) => openers.includes(host)) && open.every((id) => known.includes(id))) return;
  if (openers.length === 0) {
    chrome.webRequest.onErrorOccurred.addListener(blocked, { urls: ["<all_urls>"], types: ["main_frame"] });
  }
  openers = [...new Set([...openers, ...hosts])];
  known = open;
  await update();
}

function end(): void {
  openers = [];
  void update().then(() => openers.length || chrome.webRequest.onErrorOccurred.removeListener(blocked));
}

/** Lets a page's new tab load, once it is guarded. */
export async function admit(tabId: number, gripped: Promise<void>): Promise<void> {
  let stopped = false;
  const { promise, resolve } = Promise.withResolvers<void>();
  expected.set(tabId, () => {
    stopped = true;
    resolve();
  });
  try {
    await gripped;
    await letIn(tabId);
    setTimeout(resolve, FIRST_LOAD_MS);
    await promise;
    if (stopped) await loadAgain(tabId);
  } finally {
    expected.delete(tabId);
  }
}

// The rule outlasts this script.
if ("debugger" in chrome) void update();
