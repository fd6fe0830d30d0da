import { CircleStop, Clock } from "lucide-react";
import { body, http } from "../api/client";
import { runsQuery } from "../api/queries";
import type { Run } from "../api/types";
import { useCommand } from "../api/useCommand";
import { Button } from "../components/Button";
import { Failure } from "../components/Notice";
import { Spinner } from "../components/Spinner";
import { Text } from "../components/Text";

interface Props {
  run: Run;
  progress?: string;
  onStopped: () => void;
}

/** What a run that has not ended is doing now, and the way to stop it. */
export function LiveLine({ run, progress, onStopped }: Props) {
  const stop = useCommand(async () => {
    await body(http.POST("/v1/runs/{id}/stop", { params: { path: { id: run.id } } }));
    onStopped();
  }, runsQuery);
  const running = run.status === "running";
  const idle = run.status === "queued" ? "Waiting for its turn" : "Waiting for you";

  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-center gap-2 text-sm">
        <span className={running ? "text-accent" : "text-muted"}>
          {running ? <Spinner /> : <Clock size={14} />}
        </span>
        <p className={`min-w-0 flex-1 ${running ? "" : "text-muted"}`}>
          <Text>{running ? (progress ?? "Working") : idle}</Text>
        </p>
        <Button size="small" icon={CircleStop} isPending={stop.isPending} onPress={() => stop.mutate()}>
          Stop
        </Button>
      </div>
      <Failure error={stop.error} />
    </div>
  );
}
