import type { Value } from "../../api/types";
import { Badge } from "../../components/Badge";
import { LongText, reveal } from "../../components/Text";

/** Where a value came from, for those that the user did not give. */
function source({ origin, host }: Value): string | undefined {
  return {
    goal: undefined,
    answer: undefined,
    memory: "From memory",
    mail: "From your mail",
    file: "From a file",
    page: `From ${host || "the page"}`,
    planner: "Chosen by the model",
  }[origin];
}

export function Values({ values }: { values: Value[] }) {
  return (
    <dl className="divide-y rounded-xl border">
      {values.map((value, index) => {
        const from = value.value && source(value);
        return (
          <div
            // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and a card never changes
            key={index}
            className="grid grid-cols-[minmax(0,1fr)_minmax(0,3fr)] items-baseline gap-4 px-3.5 py-2"
          >
            <dt className="text-muted text-sm">
              <LongText limit={100}>{reveal(value.label)}</LongText>
            </dt>
            <dd className="flex flex-wrap items-baseline justify-between gap-x-3 gap-y-1">
              <span className="min-w-0 font-medium">
                {value.value ? (
                  <LongText>{reveal(value.value)}</LongText>
                ) : (
                  <span className="font-normal text-muted">Left empty</span>
                )}
              </span>
              {from && <Badge tone="caution">{from}</Badge>}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
