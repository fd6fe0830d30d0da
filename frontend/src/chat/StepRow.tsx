import { Check, X } from "lucide-react";
import type { RunEvent } from "../api/types";
import { Fold } from "../components/Fold";
import { Raw } from "../components/Raw";
import { Text } from "../components/Text";

export function StepRow({ step }: { step: RunEvent }) {
  // A step that the user denied did not happen, but nothing went wrong.
  const failed = !step.ok && !step.text?.startsWith("approval-denied:");
  const Icon = step.ok ? Check : X;
  return (
    <Fold
      className={`py-1 ${failed ? "text-danger" : "text-muted hover:text-ink"}`}
      summary={
        <>
          <Icon size={14} className="mt-[3px] shrink-0" />
          {failed && <span className="sr-only">Failed:</span>}{" "}
          <span className="line-clamp-2">
            <Text>{step.title || step.tool}</Text>
          </span>
        </>
      }
    >
      <div className="mt-1 mb-3 ml-5.5 flex flex-col gap-2">
        <Raw label="Call" value={`${step.tool} ${JSON.stringify(step.args ?? {}, null, 2)}`} />
        {step.text && <Raw label="What the model was told" value={step.text} />}
      </div>
    </Fold>
  );
}
