import type { TrailLine } from "../api/types";

/** A day's heading or an entry. A heading's key is its midnight, negated, and an entry's is its number. */
export type Row = { key: number; day: number; line?: TrailLine };

/** Each page that loads makes the rows anew, and dates are slow to read.  */
const parsed = new WeakMap<TrailLine, number>();

function midnight(time: string | number, daysLater = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

export function rowsOf(lines: TrailLine[]): Row[] {
  const rows: Row[] = [];
  const keys = new Set<number>();
  for (const line of lines) {
    const day = parsed.get(line) ?? midnight(line.time);
    parsed.set(line, day);
    if (day !== rows.at(-1)?.day) {
      // A day comes twice where the clock was put back.
      let key = -Math.abs(day);
      while (keys.has(key)) key--;
      keys.add(key);
      rows.push({ key, day });
    }
    rows.push({ key: line.seq, day, line });
  }
  return rows;
}

export function dayName(day: number): string {
  const now = Date.now();
  if (day === midnight(now)) return "Today";
  if (day === midnight(now, -1)) return "Yesterday";
  const date = new Date(day);
  const year = date.getFullYear() === new Date(now).getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { weekday: "long", day: "numeric", month: "long", year });
}

/** The entry that a key leads to from the one at `from`, or undefined for a key that does not move. */
export function rowAfterKey(rows: Row[], from: number, key: string, perPage: number): number | undefined {
  const by = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: perPage,
    PageUp: -perPage,
    End: Infinity,
    Home: -Infinity,
  }[key];
  if (by === undefined) return undefined;
  // The first row is a heading and the last one an entry, and no two headings follow one another.
  const to = Math.max(1, Math.min(rows.length - 1, from + by));
  return rows[to]?.line ? to : to + Math.sign(by);
}

/** The time for today, and the date for any other day. */
export function shortTime(time: string): string {
  const today = midnight(time) === midnight(Date.now());
  return new Date(time).toLocaleString(
    undefined,
    today ? { timeStyle: "short" } : { day: "numeric", month: "short" },
  );
}
