// What this browser profile keeps of itself: an id that stays, a name, and the off switch.

export interface Identity {
  id: string;
  name: string;
}

interface Kept extends Identity {
  off: boolean;
}

function brand(): string {
  if (!("debugger" in chrome)) return "Firefox";
  const { userAgentData } = navigator as { userAgentData?: { brands: { brand: string }[] } };
  const brands = userAgentData?.brands.map((entry) => entry.brand).join() ?? "";
  return ["Edge", "Brave", "Chrome"].find((name) => brands.includes(name)) ?? "Chromium";
}

export async function kept(): Promise<Kept> {
  return (await chrome.storage.local.get({ id: "", name: brand(), off: false })) as Kept;
}

export function keep(change: Partial<Kept>): Promise<void> {
  return chrome.storage.local.set(change);
}

/** Returns the profile's identity, after the changes that the backend asks for. */
export async function identify(change: { renew?: boolean; name?: string }): Promise<Identity> {
  const old = await kept();
  const now = { id: change.renew || !old.id ? crypto.randomUUID() : old.id, name: change.name ?? old.name };
  await keep(now);
  return now;
}
