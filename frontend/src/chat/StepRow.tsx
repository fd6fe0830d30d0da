import { Check, X } from "lucide-react";
import type { RunEvent } from "../api/types";
import { Badge } from "../components/Badge";
import { Fold } from "../components/Fold";
import { Raw } from "../components/Raw";
import { Text } from "../components/Text";

export function StepRow({ step }: { step: RunEvent }) {
  const Icon = step.ok ? Check : X;
  return (
    <Fold
      className="py-1 text-muted hover:text-ink"
      summary={
        <>
          <Icon size={14} className={`mt-[3px] shrink-0 ${step.ok ? "" : "text-danger"}`} />
          <span className="line-clamp-2">
            <Text>{step.title || step.tool}</Text>
          </span>{" "}
          {!step.ok && (
            <span className="flex shrink-0">
              <Badge tone="danger">Failed</Badge>
            </span>
          )}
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
