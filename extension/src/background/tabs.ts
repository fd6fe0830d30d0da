import { Failure } from "../failure";

export interface InTab {
  tabId: number;
}

export async function get(tabId: number): Promise<chrome.tabs.Tab> {
  try {
    return await chrome.tabs.get(tabId);
  } catch {
    throw new Failure("tab-gone");
  }
}

function describe(tab: chrome.tabs.Tab) {
  return { id: tab.id, url: tab.url || tab.pendingUrl || "", title: tab.title ?? "", usedAt: tab.lastAccessed ?? 0 };
}

export async function list() {
  return (await chrome.tabs.query({})).map(describe);
}

/** Opens an empty tab, so that it can be held before it loads anything. */
export async function open({ active }: { active: boolean }) {
  const windows = await chrome.windows.getAll({ windowTypes: ["normal"] });
  // On macOS a browser lives on with no window.
  const tab = windows.length
    ? await chrome.tabs.create({ url: "about:blank", active })
    : (await chrome.windows.create({ url: "about:blank", focused: active }))?.tabs?.[0];
  if (!tab) throw new Failure("tab-gone");
  return describe(tab);
}

export async function go({ tabId, url }: InTab & { url: string }): Promise<void> {
  await get(tabId);
  await chrome.tabs.update(tabId, { url });
}

export async function close({ tabId }: InTab): Promise<void> {
  await get(tabId);
  await chrome.tabs.remove(tabId);
}

export async function focus({ tabId }: InTab): Promise<void> {
  await get(tabId);
  await chrome.tabs.update(tabId, { active: true });
}
