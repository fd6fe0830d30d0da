import { useInfiniteQuery } from "@tanstack/react-query";
import {
  Dot,
  Eraser,
  Flag,
  Footprints,
  type LucideIcon,
  MessageSquare,
  MousePointerClick,
  Reply,
  ScrollText,
  ShieldCheck,
  SlidersHorizontal,
} from "lucide-react";
import { trailQuery } from "../api/queries";
import type { TrailEntry } from "../api/types";
import { Button } from "../components/Button";
import { Fold } from "../components/Fold";
import { Failure } from "../components/Notice";
import { Raw } from "../components/Raw";
import { Loading } from "../components/Spinner";
import { Text } from "../components/Text";

const kinds: Record<string, { name: string; Icon: LucideIcon }> = {
  run: { name: "Goal", Icon: MessageSquare },
  action: { name: "Action", Icon: MousePointerClick },
  card: { name: "Card", Icon: ShieldCheck },
  answer: { name: "Answer", Icon: Reply },
  step: { name: "Step", Icon: Footprints },
  result: { name: "Result", Icon: Flag },
  setting: { name: "Setting", Icon: SlidersHorizontal },
  erase: { name: "Erasure", Icon: Eraser },
};

function byDay(entries: TrailEntry[]): [string, TrailEntry[]][] {
  const days = new Map<string, TrailEntry[]>();
  for (const entry of entries) {
    const day = new Date(entry.time).toLocaleDateString(undefined, { dateStyle: "full" });
    const ofDay = days.get(day) ?? [];
    ofDay.push(entry);
    days.set(day, ofDay);
  }
  return [...days];
}

export function Trail() {
  const trail = useInfiniteQuery(trailQuery);
  if (trail.isPending) return <Loading>Loading the trail…</Loading>;
  if (!trail.data) return <Failure error={trail.error} retry={trail.refetch} />;

  const entries = trail.data.pages.flat();
  if (entries.length === 0) {
    return (
      <div className="flex flex-col items-center gap-1 py-16 text-center">
        <ScrollText size={24} strokeWidth={1.5} className="mb-1 text-muted" />
        <p className="font-medium">Nothing has happened yet</p>
        <p className="text-muted text-sm">Every goal, step, card and answer will be recorded here.</p>
      </div>
    );
  }

  return (
    <>
      {byDay(entries).map(([day, ofDay]) => (
        <div key={day}>
          <h2 className="mb-2 font-medium text-muted text-xs">{day}</h2>
          <ol className="panel divide-y overflow-hidden">
            {ofDay.map((entry) => (
              <Entry key={entry.seq} entry={entry} />
            ))}
          </ol>
        </div>
      ))}
      {trail.isFetchNextPageError && <Failure error={trail.error} />}
      {trail.hasNextPage && (
        <div className="text-center">
          <Button isPending={trail.isFetchingNextPage} onPress={() => trail.fetchNextPage()}>
            Show earlier entries
          </Button>
        </div>
      )}
    </>
  );
}

function Entry({ entry }: { entry: TrailEntry }) {
  const { name, Icon } = kinds[entry.kind] ?? { name: entry.kind, Icon: Dot };
  const { body, ...link } = entry;
  return (
    <li>
      <Fold
        className="w-full px-3.5 py-2 -outline-offset-2 hover:bg-sunken"
        summary={
          <>
            <Icon size={14} className="mt-[3px] shrink-0 text-muted" />
            <span className="w-14 shrink-0 text-muted">{name}</span>{" "}
            <span className={`line-clamp-2 flex-1 ${entry.kind === "run" ? "font-medium" : ""}`}>
              {body ? (
                <Text>{(body as { title?: string }).title}</Text>
              ) : (
                <span className="text-muted">Erased</span>
              )}
            </span>{" "}
            <span className="shrink-0 text-muted text-xs tabular-nums leading-5">
              {!entry.keyId && "unkeyed · "}
              <time dateTime={entry.time}>{new Date(entry.time).toLocaleTimeString()}</time>
            </span>
          </>
        }
      >
        <div className="flex flex-col gap-2 px-3.5 pt-1 pb-3.5">
          {body ? <Raw label="Record" value={body} /> : null}
          <Raw label={`Link ${entry.seq} of the chain`} value={link} />
        </div>
      </Fold>
    </li>
  );
}
