// The clipboard, reached from the extension's own pages, so that no web page sees what is on it.
import { browserKind } from "./link";

/** Writes `text`, or with none, reads. */
export async function clipboard({ text }: { text?: string }): Promise<string> {
  if (browserKind === "firefox") {
    if (text === undefined) return navigator.clipboard.readText();
    await navigator.clipboard.writeText(text);
    return text;
  }
  // A service worker has no clipboard.
  await chrome.offscreen.createDocument({
    url: "offscreen.html",
    reasons: ["CLIPBOARD"],
    justification: "The clipboard tool",
  });
  try {
    return await chrome.runtime.sendMessage({ clipboard: { text } });
  } finally {
    await chrome.offscreen.closeDocument();
  }
}
