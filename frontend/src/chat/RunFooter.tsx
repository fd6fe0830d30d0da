import { RotateCcw, Trash2 } from "lucide-react";
import { useState } from "react";
import { body, http } from "../api/client";
import { runsQuery } from "../api/queries";
import type { Metrics, Run } from "../api/types";
import { useCommand } from "../api/useCommand";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { count, duration } from "../components/format";
import { Failure } from "../components/Notice";

function describe({ steps, approvals, activeMillis, tokensIn, tokensOut }: Metrics): string {
  const tokens = tokensIn + tokensOut;
  return [
    steps > 0 && count(steps, "step"),
    approvals > 0 && count(approvals, "card"),
    activeMillis >= 100 && duration(activeMillis),
    tokens > 0 && count(tokens, "token"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** What an ended run took, and what can still be done with it. */
export function RunFooter({ run, onStarted }: { run: Run; onStarted: () => void }) {
  const [deleting, setDeleting] = useState(false);
  const again = useCommand(async () => {
    await body(http.POST("/v1/runs", { body: { goal: run.goal, url: run.url, profile: run.profile } }));
    onStarted();
  }, runsQuery);

  return (
    <>
      <div className="-mt-1 flex items-center">
        <p className="flex-1 pl-1 text-muted text-xs">{describe(run.metrics)}</p>
        {/* A client's words must not come back as a goal of the user's own. */}
        {run.source !== "client" && (
          <Button
            tone="quiet"
            size="small"
            icon={RotateCcw}
            isPending={again.isPending}
            onPress={() => again.mutate()}
          >
            Run again
          </Button>
        )}
        <Button tone="quiet" size="small" icon={Trash2} onPress={() => setDeleting(true)}>
          Delete
        </Button>
      </div>
      <Failure error={again.error} />
      {deleting && <DeleteDialog id={run.id} onClose={() => setDeleting(false)} />}
    </>
  );
}

function DeleteDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const remove = useCommand(
    () => body(http.DELETE("/v1/runs/{id}", { params: { path: { id } } })),
    runsQuery,
  );
  return (
    <Dialog role="alertdialog" title="Delete this run?" onClose={onClose}>
      <p className="text-muted">
        Its goal, steps and result are erased, here and in Activity. What it sent to a site stays sent.
      </p>
      <Failure error={remove.error} />
      <div className="mt-1 flex justify-end gap-2">
        <Button autoFocus onPress={onClose}>
          Cancel
        </Button>
        <Button tone="danger" isPending={remove.isPending} onPress={() => remove.mutate()}>
          Delete
        </Button>
      </div>
    </Dialog>
  );
}
