import { Ban, CircleAlert, CircleCheck, CirclePause, CircleStop, type LucideIcon } from "lucide-react";
import type { Run } from "../api/types";
import { LongText, Sentence } from "../components/Text";

const failed = { name: "Failed", Icon: CircleAlert, ink: "text-danger" };

const outcomes: Partial<Record<Run["status"], { name: string; Icon: LucideIcon; ink: string }>> = {
  done: { name: "Done", Icon: CircleCheck, ink: "text-accent" },
  denied: { name: "Denied", Icon: Ban, ink: "text-muted" },
  stopped: { name: "Stopped", Icon: CircleStop, ink: "text-muted" },
  interrupted: { name: "Interrupted", Icon: CirclePause, ink: "text-caution" },
};

export function Result({ run }: { run: Run }) {
  const { name, Icon, ink } = outcomes[run.status] ?? failed;
  return (
    <div className="panel flex flex-col gap-1.5 px-4 py-3.5">
      <h2 className={`flex items-center gap-1.5 font-semibold text-sm ${ink}`}>
        <Icon size={16} />
        {name}
      </h2>
      {run.summary && run.summary !== `${name}.` && (
        <p>
          <LongText limit={2000} as={Sentence}>
            {run.summary}
          </LongText>
        </p>
      )}
      {run.evidence && (
        <figure aria-label="Evidence" className="mt-1.5 border-edge border-l-2 pl-3 text-sm">
          <blockquote>
            “<LongText limit={400}>{run.evidence.quote}</LongText>”
          </blockquote>
          {run.evidence.url && (
            <figcaption className="mt-0.5 text-muted text-xs">
              Read on <LongText>{run.evidence.url}</LongText>
            </figcaption>
          )}
        </figure>
      )}
    </div>
  );
}
