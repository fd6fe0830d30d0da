// The block rule behind the guard. A tab that loses its guard with something refused or undecided
// sends no write until a person touches it, it loads another page, a run takes it, or five minutes pass.

const ALARM = "bar:";
/** Rule 1 is the one for new tabs. */
const ruleOf = (tabId: number) => tabId + 2;
const barred = new Set<number>();
const rules = chrome.declarativeNetRequest;

function committed(d: { tabId: number; frameId: number; url: string }): void {
  if (d.frameId === 0) void lift(d.tabId);
}

export const isBarred = (tabId: number) => barred.has(tabId);

export async function bar(tabId: number): Promise<void> {
  if (barred.size === 0) chrome.webNavigation.onCommitted.addListener(committed);
  barred.add(tabId);
  void chrome.alarms.create(ALARM + tabId, { delayInMinutes: 5 });
  const condition: chrome.declarativeNetRequest.RuleCondition = {
    tabIds: [tabId],
    excludedRequestMethods: ["get", "head"],
    excludedResourceTypes: ["font"], // with no list, the top frame would be left out
  };
  const id = ruleOf(tabId);
  await rules.updateSessionRules({
    removeRuleIds: [id],
    addRules: [{ id, action: { type: "block" }, condition }],
  });
}

export async function lift(tabId: number): Promise<void> {
  if (!barred.delete(tabId)) return;
  if (barred.size === 0) chrome.webNavigation.onCommitted.removeListener(committed);
  void chrome.alarms.clear(ALARM + tabId);
  await rules.updateSessionRules({ removeRuleIds: [ruleOf(tabId)] });
}

// Rules outlast this script, which the browser may stop while no backend runs.
const restored = rules.getSessionRules().then((all) => {
  for (const tabId of all.flatMap((rule) => rule.condition.tabIds ?? [])) {
    if (barred.size === 0) chrome.webNavigation.onCommitted.addListener(committed);
    barred.add(tabId);
  }
});
chrome.alarms.onAlarm.addListener(({ name }) => {
  if (name.startsWith(ALARM)) void restored.then(() => lift(Number(name.slice(ALARM.length))));
});
