import { Check, Square, X } from "lucide-react";
import type { ComponentProps } from "react";
import { Button } from "react-aria-components";
import type { PhoneRun } from "../api/types";
import { Badge } from "../components/Badge";
import { Fold } from "../components/Fold";
import { count, moment } from "../components/format";
import { Failure } from "../components/Notice";
import { Spinner } from "../components/Spinner";
import { GoalText, LongText, Text } from "../components/Text";
import { Summary } from "./Summary";
import { type Ask, useAsking } from "./useAsking";

const statuses: Record<PhoneRun["status"], [string, ComponentProps<typeof Badge>["tone"]]> = {
  queued: ["Queued", "plain"],
  running: ["Working", "good"],
  waiting: ["Waiting for you", "caution"],
  done: ["Done", "good"],
  failed: ["Failed", "danger"],
  denied: ["Denied", "plain"],
  stopped: ["Stopped", "plain"],
  interrupted: ["Interrupted", "caution"],
};

export function Runs({ runs, online, ask }: { runs: PhoneRun[]; online: boolean; ask: Ask }) {
  return (
    <section aria-labelledby="runs" className="flex flex-col gap-2.5">
      <h2 id="runs" className="px-1 font-medium text-muted text-sm">
        Runs
      </h2>
      {runs.map((run) => (
        <Run key={run.id} run={run} online={online} ask={ask} />
      ))}
    </section>
  );
}

function Run({ run, online, ask }: { run: PhoneRun; online: boolean; ask: Ask }) {
  const stop = useAsking((id: string) => ask({ type: "stop", id }));
  const live = ["queued", "running", "waiting"].includes(run.status);
  const [status, tone] = statuses[run.status];
  const steps = (run.steps?.length ?? 0) + (run.earlier ?? 0);

  return (
    <article className="panel flex flex-col gap-2 rounded-2xl p-4">
      <div className="flex min-h-6 items-center gap-2">
        <Badge tone={tone}>{live && run.paused ? "Paused at the computer" : status}</Badge>
        <time className="flex-1 text-muted text-xs">{moment(run.createdAt)}</time>
        {live && (
          <Button
            isDisabled={!online}
            isPending={Boolean(stop.pending)}
            onPress={() => stop.send(run.id)}
            className="-my-2 -mr-1.5 flex h-10 items-center gap-1.5 rounded-xl border border-edge px-3 font-medium text-sm disabled:opacity-45"
          >
            {stop.pending ? <Spinner /> : <Square size={11} className="fill-current" />}
            Stop
          </Button>
        )}
      </div>
      <h3 className="font-medium">
        <LongText as={GoalText}>{run.goal || "An MCP client's steps"}</LongText>
      </h3>
      {live && <Steps run={run} />}
      {live && online && run.status === "running" && (
        <p className="flex items-center gap-2 text-muted text-sm">
          <Spinner />
          <Text>{run.doing || "Working"}</Text>
        </p>
      )}
      {run.summary && run.summary !== "Stopped." && <Summary>{run.summary}</Summary>}
      {!live && steps > 0 && (
        <Fold className="py-0.5 text-muted" summary={count(steps, "step")}>
          <Steps run={run} />
        </Fold>
      )}
      <Failure error={stop.error} />
    </article>
  );
}

function Steps({ run: { steps, earlier = 0 } }: { run: PhoneRun }) {
  if (!steps) return null;
  return (
    <ol aria-label="Steps" className="mt-1 flex flex-col gap-1.5 text-muted text-sm">
      {earlier > 0 && <li>{count(earlier, "earlier step")}</li>}
      {steps.map(({ title, ok }, place) => {
        const Icon = ok ? Check : X;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: steps are only ever added
          <li key={earlier + place} className="flex gap-2">
            <Icon size={14} className={`mt-[3px] shrink-0 ${ok ? "text-accent" : "text-danger"}`} />
            {!ok && <span className="sr-only">Not done:</span>}
            <GoalText>{title}</GoalText>
          </li>
        );
      })}
    </ol>
  );
}
