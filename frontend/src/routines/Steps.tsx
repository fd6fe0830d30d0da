import { Fragment, type ReactNode } from "react";
import { Badge } from "../components/Badge";
import { reveal } from "../components/Text";
import type { Routine } from "./queries";

/** A step in plain words, with its parameters set apart. */
function Said({ routine, children }: { routine: Routine; children: string }) {
  return (
    <bdi className="wrap-anywhere">
      {reveal(children)
        .split(/(\{\{[^{}]+\}\})/)
        .map((part, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the parts have no identity but their place
          <Fragment key={index}>
            {routine.parameters.some(({ label }) => part === `{{${label}}}`) ? (
              <var className="rounded-sm bg-accent-soft px-1 py-px font-medium text-accent not-italic">
                {part.slice(2, -2)}
              </var>
            ) : (
              part
            )}
          </Fragment>
        ))}
    </bdi>
  );
}

interface Props {
  routine: Routine;
  said: string[];
  /** What stands at the end of a step's line, and below it. */
  beside?: (index: number) => ReactNode;
  below?: (index: number) => ReactNode;
}

export function Steps({ routine, said, beside, below }: Props) {
  if (said.length === 0) return <p className="text-muted text-sm">It only opens its start page.</p>;
  return (
    <ol className="panel divide-y text-sm">
      {said.map((words, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a step is known by its number
        <li key={index} className="flex flex-col gap-2 px-3 py-1">
          <div className="flex min-h-7 items-center gap-3">
            <span className="w-4 shrink-0 text-right text-muted text-xs tabular-nums">{index + 1}</span>
            <p className="min-w-0 flex-1">
              <Said routine={routine}>{words}</Said>
            </p>
            {routine.steps[index]?.sends && (
              <span className="shrink-0">
                <Badge tone="caution">Sends</Badge>
              </span>
            )}
            {beside?.(index)}
          </div>
          {below?.(index)}
        </li>
      ))}
    </ol>
  );
}
