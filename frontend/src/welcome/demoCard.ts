import type { Card, Value } from "../api/types";

const site = "bakery.example";

export const demoValues: Value[] = [
  { label: "Name", value: "Sam Lee", origin: "goal" },
  { label: "Message", value: "Are you open on Sunday?", origin: "goal" },
  { label: "Topic", value: "General", origin: "page", host: site, field: "option" },
];

/** A card that belongs to no run, so that no answer to it can go anywhere. */
export function demoCard(fields: Value[], turn: number): Card {
  const now = Date.now();
  return {
    id: `demo-${turn}`,
    runId: "demo",
    kind: "approval",
    title: `Send the form on ${site}`,
    site,
    fields,
    correctable: fields.map((_, place) => place),
    actions: [
      {
        tool: "fill",
        effect: "send",
        site,
        at: `https://${site}`,
        control: { role: "button", name: "Send" },
        destination: `https://${site}/contact`,
        values: fields,
        digest: "demo",
      },
    ],
    offers: ["always"],
    terms: {
      always: `Errand would press “Send” on ${site} without asking.`,
    },
    createdAt: new Date(now).toISOString(),
    expiresAt: new Date(now + 10 * 60_000).toISOString(),
  };
}
