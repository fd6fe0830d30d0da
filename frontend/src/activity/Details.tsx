import { useQuery } from "@tanstack/react-query";
import { ArrowUpRight, ListFilter } from "lucide-react";
import { useEffect } from "react";
import { http, list } from "../api/client";
import type { TrailEntry, TrailLine } from "../api/types";
import { Button } from "../components/Button";
import { Fold } from "../components/Fold";
import { Loaded } from "../components/Loaded";
import { Raw } from "../components/Raw";
import { GoalText, LongText, reveal, Text } from "../components/Text";
import { goTo } from "../shell/place";
import { factsOf } from "./facts";
import { refilter, useFilter } from "./filter";

/** What an entry unfolds to. Its body is read only now, since a step's can hold a whole page. */
export function Details({ line, onShown }: { line: TrailLine; onShown: () => void }) {
  const filter = useFilter();
  const entry = useQuery({
    queryKey: ["entry", line.seq, Boolean(line.erased)],
    queryFn: () => list(http.GET("/ui/trail", { params: { query: { before: line.seq + 1, limit: 1 } } })),
    staleTime: (query) => (query.state.data ? "static" : 0),
    gcTime: 30_000,
  });
  useEffect(() => {
    if (!entry.isPending) onShown();
  });
  return (
    <div className="flex flex-col gap-3 pt-1 pr-3.5 pb-3.5 pl-9.5 text-sm">
      <Loaded query={entry}>{([found]) => found && <Record entry={found} />}</Loaded>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {line.run && !line.erased && line.kind !== "erase" && (
          <Button size="small" icon={ArrowUpRight} onPress={() => goTo("chat", "run", line.run)}>
            Open in Chat
          </Button>
        )}
        {line.run && filter.run !== line.run && (
          <Button size="small" icon={ListFilter} onPress={() => refilter({ run: line.run })}>
            Only this run
          </Button>
        )}
        {line.site && filter.site !== line.site && (
          <Button size="small" icon={ListFilter} onPress={() => refilter({ site: line.site })}>
            Only this site
          </Button>
        )}
      </div>
    </div>
  );
}

function Record({ entry }: { entry: TrailEntry }) {
  const { body, ...link } = entry;
  return (
    <>
      <dl className="grid grid-cols-[6.5rem_minmax(0,1fr)] gap-x-3 gap-y-1">
        {factsOf(entry).map(([label, text, note], index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: labels come from a page, and may repeat
          <div key={index} className="contents">
            <dt className="text-muted">
              <Text>{reveal(label)}</Text>
            </dt>
            <dd>
              <LongText limit={200} as={GoalText}>
                {reveal(text)}
              </LongText>{" "}
              {note && <span className="ml-1 whitespace-nowrap text-muted text-xs">{note}</span>}
            </dd>
          </div>
        ))}
      </dl>
      <Fold className="text-muted" summary="As it is stored">
        <div className="mt-2 flex flex-col gap-2">
          {body ? <Raw label="Record" value={body} /> : null}
          <Raw label={`Link ${entry.seq} of the chain`} value={link} />
        </div>
      </Fold>
    </>
  );
}
