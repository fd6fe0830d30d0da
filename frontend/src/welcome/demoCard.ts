import type { Card, Value } from "../api/types";

const site = "copperpot.example";

export const demoValues: Value[] = [
  { label: "Name", value: "Sam Lee", origin: "goal" },
  { label: "When", value: "Friday, 19:30", origin: "goal" },
  { label: "Seating", value: "Terrace", origin: "page", host: site, field: "option" },
];

/** A card that belongs to no run, so that no answer to it can go anywhere. */
export function demoCard(fields: Value[], turn: number): Card {
  const now = Date.now();
  return {
    id: `demo-${turn}`,
    runId: "demo",
    kind: "approval",
    title: "Send the form to book a table",
    site,
    fields,
    correctable: fields.map((_, place) => place),
    actions: [
      {
        tool: "fill",
        effect: "send",
        site,
        at: `https://${site}`,
        control: { role: "button", name: "Book the table" },
        destination: `https://${site}/book`,
        values: fields,
        digest: "demo",
      },
    ],
    offers: ["always"],
    terms: {
      always: `Errand would press “Book the table” on ${site} without asking.`,
    },
    createdAt: new Date(now).toISOString(),
    expiresAt: new Date(now + 10 * 60_000).toISOString(),
  };
}
