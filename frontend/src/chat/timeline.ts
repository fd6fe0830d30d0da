import type { Card, RunEvent } from "../api/types";

export type Item = { key: string; step: RunEvent } | { key: string; card: Card };

export interface Timeline {
  items: Item[];
  /** What the run said it is busy with, unless something has happened since. */
  progress?: string;
}

/** Folds a run's events into its steps and cards. A card keeps its place when it is settled. */
export function timeline(events: RunEvent[], ended: boolean): Timeline {
  const items = new Map<string, Item>();
  let progress: string | undefined;

  for (const event of events) {
    if (event.type === "progress") {
      progress = event.text;
    } else if (event.type === "step" || event.type === "opening") {
      const key = `step ${event.seq}`;
      items.set(key, { key, step: event });
      progress = undefined;
    } else if (event.card) {
      const key = `card ${event.card.id}`;
      // A run that died with its backend had no chance to withdraw its card.
      const answer = event.answer ?? event.card.answer ?? (ended ? "withdrawn" : undefined);
      items.set(key, { key, card: { ...event.card, answer } });
      progress = undefined;
    }
  }
  return { items: [...items.values()], progress };
}
