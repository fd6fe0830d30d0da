// Which tabs have opened a WebSocket, whose frames the request guard cannot see. A socket may be older
// than any run, so this one listener is always on. It keeps hosts alone, in memory.

const MOST_TABS = 200;
/** Nothing is known of a page that loaded before this. */
const since = Date.now();
/** When each tab last opened a socket to each origin. Workers come as tab -1. */
const opened = new Map<number, Record<string, number>>();
let forgotUntil = since;

chrome.webRequest.onBeforeRequest.addListener(
  ({ tabId, url }): undefined => {
    const origins = { ...opened.get(tabId), [new URL(url.replace(/^ws/, "http")).origin]: Date.now() };
    opened.delete(tabId);
    opened.set(tabId, origins);
    for (const [oldest, times] of opened) {
      if (opened.size <= MOST_TABS) break;
      opened.delete(oldest);
      forgotUntil = Math.max(forgotUntil, ...Object.values(times));
    }
  },
  { urls: ["ws://*/*", "wss://*/*"], types: ["websocket"] },
);

export function socketsOf(tabId: number) {
  return {
    since: forgotUntil,
    opened: opened.get(tabId) ?? {},
    ofWorkers: Object.keys(opened.get(-1) ?? {}),
  };
}
