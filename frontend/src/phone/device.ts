import type { Credential } from "./proof";

/** What this phone keeps between visits. Only this origin's pages can read it. */
export interface Kept extends Credential {
  servers?: RTCIceServer[];
}

const name = "errand-phone";

export function load(): Kept | undefined {
  try {
    const kept = JSON.parse(localStorage.getItem(name) ?? "null");
    return typeof kept?.phone === "string" && typeof kept.key === "string" ? kept : undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it worked: a browser may have storage switched off. */
export function keep(kept?: Kept): boolean {
  try {
    if (kept) localStorage.setItem(name, JSON.stringify(kept));
    else localStorage.removeItem(name);
    return true;
  } catch {
    return false;
  }
}

/** A name for the computer's list. Browsers no longer tell a phone's model. */
export function deviceName(agent = navigator.userAgent): string {
  const first = (names: Record<string, RegExp>) =>
    Object.keys(names).find((name) => names[name]?.test(agent));
  const device = first({
    iPhone: /iPhone/,
    iPad: /iPad/,
    Android: /Android/,
    Mac: /Macintosh/,
    Windows: /Windows/,
    Linux: /Linux/,
  });
  const browser = first({
    Firefox: /Firefox|FxiOS/,
    Edge: /Edg/,
    Samsung: /SamsungBrowser/,
    Chrome: /Chrome|CriOS/,
    Safari: /Safari/,
  });
  return [device ?? "Phone", browser && `(${browser})`].filter(Boolean).join(" ");
}

/** Whether the computer serves a newer page than this one, which may have come from the cache. Asking renews the cache. */
export async function isOutdated(): Promise<boolean> {
  const script = document.querySelector("script[src]")?.getAttribute("src") ?? "";
  try {
    const response = await fetch("/", { cache: "no-cache", signal: AbortSignal.timeout(4000) });
    const page = await response.text();
    return response.ok && page.includes("<title>Errand</title>") && !page.includes(script);
  } catch {
    return false;
  }
}
