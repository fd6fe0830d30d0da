import { Clock, Pause, Plug } from "lucide-react";
import type { Run } from "../api/types";
import { Spinner } from "../components/Spinner";
import { Text } from "../components/Text";
import { isBetweenCalls } from "./timeline";

/** What a run that has not ended is doing now. */
export function LiveLine({ run, progress }: { run: Run; progress?: string }) {
  const [Icon, words] = run.paused
    ? [Pause, "Paused. The tab is yours until you press Go on."]
    : run.status !== "running"
      ? [
          Clock,
          run.status === "queued" ? "Waiting for its turn, while another errand works" : "Waiting for you",
        ]
      : isBetweenCalls(run, progress)
        ? [Plug, "The client is connected"]
        : [undefined, progress ?? "Working"];
  return (
    <p
      role="status"
      className={`flex gap-2 py-1 text-sm ${Icon && !run.paused ? "text-muted" : "font-medium"}`}
    >
      <span className={`mt-[3px] ${run.paused ? "text-caution" : Icon ? "" : "text-accent"}`}>
        {Icon ? <Icon size={14} /> : <Spinner />}
      </span>
      <Text>{words}</Text>
    </p>
  );
}
