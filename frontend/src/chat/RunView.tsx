import { useQuery } from "@tanstack/react-query";
import { AppWindow, Globe, Plug } from "lucide-react";
import { eventsQuery } from "../api/queries";
import { hasEnded, type Run } from "../api/types";
import { hostOf, isLaunched, moment } from "../components/format";
import { Failure } from "../components/Notice";
import { GoalText, LongText, reveal, Text } from "../components/Text";
import { SettledCard } from "./card/SettledCard";
import { WaitingCard } from "./card/WaitingCard";
import { LiveLine } from "./LiveLine";
import { Result } from "./Result";
import { RunFooter } from "./RunFooter";
import { StepRow } from "./StepRow";
import { timeline } from "./timeline";

interface Props {
  run: Run;
  onStarted: () => void;
  onFocusLost: () => void;
}

/** One goal and all that came of it. */
export function RunView({ run, onStarted, onFocusLost }: Props) {
  const events = useQuery(eventsQuery(run));
  const ended = hasEnded(run);
  const { items, progress } = timeline(events.data ?? [], ended);

  return (
    <article aria-label={run.goal} className="flex flex-col gap-2">
      <div className="mb-1 flex max-w-[85%] flex-col items-end gap-1 self-end">
        {run.client && (
          <p className="flex items-center gap-1 px-1 text-muted text-xs">
            <Plug size={12} className="shrink-0" />
            MCP client{" "}
            <span className="font-medium text-ink">
              <Text>{reveal(run.client)}</Text>
            </span>
          </p>
        )}
        <p className={`rounded-2xl rounded-br-md px-3.5 py-2 ${run.client ? "bg-sunken" : "bg-accent-soft"}`}>
          <LongText limit={600} as={GoalText}>
            {run.goal}
          </LongText>
        </p>
        <p className="flex items-center gap-1 px-1 text-muted text-xs">
          {run.url && (
            <>
              <Globe size={12} className="shrink-0" />
              <Text>{hostOf(run.url)}</Text> ·{" "}
            </>
          )}
          {run.profile && !isLaunched(run.profile) && (
            <>
              <AppWindow size={12} className="shrink-0" />
              <Text>{run.profile}</Text> ·{" "}
            </>
          )}
          <time dateTime={run.createdAt}>{moment(run.createdAt)}</time>
        </p>
      </div>
      {events.isLoadingError && <Failure error={events.error} retry={events.refetch} />}
      {items.length > 0 && (
        <ol aria-label="Steps">
          {items.map((item) => (
            <li key={item.key}>
              {"step" in item ? (
                <StepRow step={item.step} />
              ) : item.card.answer ? (
                <SettledCard card={item.card} answer={item.card.answer} />
              ) : (
                <WaitingCard card={item.card} onAnswered={onFocusLost} />
              )}
            </li>
          ))}
        </ol>
      )}
      <div aria-live="polite">
        {ended ? <Result run={run} /> : <LiveLine run={run} progress={progress} onStopped={onFocusLost} />}
      </div>
      {ended && <RunFooter run={run} onStarted={onStarted} />}
    </article>
  );
}
