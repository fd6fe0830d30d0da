import { ArrowDown, ShieldCheck } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Button } from "../components/Button";
import { Failure } from "../components/Notice";
import { Loading } from "../components/Spinner";
import { RunView } from "./RunView";
import { useFollow } from "./useFollow";
import { useRuns } from "./useRuns";

interface Props {
  /** Counters: a visit goes to whatever needs the user, and a start to the end. */
  visits: number;
  started: number;
  onStarted: () => void;
  /** Called when the control that had the focus is gone. */
  onFocusLost: () => void;
  empty: ReactNode;
}

export function Conversation({ visits, started, onStarted, onFocusLost, empty }: Props) {
  const { runs, listing } = useRuns();
  const { scroller, missed, toEnd, catchUp } = useFollow();
  useEffect(() => {
    if (started > 0) toEnd();
  }, [started, toEnd]);
  useEffect(() => {
    if (visits > 0) catchUp();
  }, [visits, catchUp]);

  return (
    <div className="relative min-h-0 flex-1">
      <div ref={scroller} className="relative h-full overflow-y-auto [overflow-anchor:none]">
        <div className="column flex min-h-full flex-col gap-8 pt-8 pb-6">
          {listing.isPending && <Loading>Loading your runs…</Loading>}
          {listing.isSuccess && runs.length === 0 && empty}
          {listing.hasNextPage && (
            <div className="text-center">
              <Button
                size="small"
                isPending={listing.isFetchingNextPage}
                onPress={() => listing.fetchNextPage()}
              >
                Show earlier runs
              </Button>
            </div>
          )}
          {(listing.isLoadingError || listing.isFetchNextPageError) && (
            <Failure error={listing.error} retry={listing.refetch} />
          )}
          {runs.map((run) => (
            <RunView key={run.id} run={run} onStarted={onStarted} onFocusLost={onFocusLost} />
          ))}
        </div>
      </div>
      {missed && (
        <div className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-lg shadow-high">
          <Button
            tone={missed === "card" ? "primary" : "plain"}
            icon={missed === "card" ? ShieldCheck : ArrowDown}
            onPress={catchUp}
          >
            {missed === "card" ? "Show the waiting card" : "Latest"}
          </Button>
        </div>
      )}
    </div>
  );
}
