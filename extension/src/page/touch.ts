// Tells the background script of real input, so that the request guard can leave a person's own doing alone.

let listening: AbortController | undefined;

/** Reports from now on, until the background script has no more use for it. */
export function reportTouches(): void {
  if (listening) return;
  const mine = new AbortController();
  listening = mine;
  const report = async (event: Event) => {
    if (!event.isTrusted) return;
    const wanted = await chrome.runtime.sendMessage({ touchedAt: Date.now() }).catch(() => false);
    if (wanted || listening !== mine) return;
    mine.abort();
    listening = undefined;
  };
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, report, { capture: true, passive: true, signal: mine.signal });
  }
}
