import { TriangleAlert } from "lucide-react";
import type { Value } from "../../api/types";
import { Badge } from "../../components/Badge";
import { CardText, LongText, startOf } from "../../components/Text";

/** Where a value came from, for those that the user did not give. */
function source({ origin, host, field }: Value): string | undefined {
  return {
    goal: undefined,
    answer: undefined,
    memory: "From memory",
    mail: "From your mail",
    file: "From a file",
    page: `From ${host || "the page"}`,
    planner: field === "option" ? "Chosen by the model" : "Written by the model",
  }[origin];
}

function kind({ holds, secret }: Value): string | undefined {
  return holds ? { card: "Card number", id: "ID number" }[holds] : secret && "Secret";
}

export const isLong = ({ value }: Value) => startOf(value) !== value;

export const valueRow = "grid grid-cols-[minmax(0,1fr)_minmax(0,3fr)] items-baseline gap-4 px-3.5 py-2";

export function Values({ values }: { values: Value[] }) {
  if (values.length === 0) return null;
  // Several long values would push the short ones out of view, so they shrink, and leave them the place by the buttons.
  const long = values.filter(isLong);
  const crowded = long.length > 1;
  const ordered = crowded ? [...long, ...values.filter((value) => !isLong(value))] : values;
  return (
    <dl className="divide-y rounded-xl border">
      {ordered.map((value, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and a card never changes
        <Row key={index} value={value} limit={crowded && isLong(value) ? 50 : undefined} />
      ))}
    </dl>
  );
}

function Row({ value, limit }: { value: Value; limit?: number }) {
  const from = value.value && source(value);
  const holds = kind(value);
  return (
    <div className={valueRow}>
      <dt className="text-muted text-sm">
        <LongText limit={100} as={CardText}>
          {value.label}
        </LongText>
      </dt>
      <dd className="flex flex-wrap items-baseline justify-between gap-x-3 gap-y-1">
        <span className="min-w-0 font-medium">
          {value.value ? (
            <LongText limit={limit} as={CardText}>
              {value.value}
            </LongText>
          ) : (
            <span className="font-normal text-muted">Left empty</span>
          )}
        </span>
        <span className="flex flex-wrap gap-1 empty:hidden">
          {holds && <Badge>{holds}</Badge>}
          {from && <Badge tone="caution">{from}</Badge>}
        </span>
        {value.flagged && (
          <span className="flex basis-full gap-1.5 text-danger text-sm">
            <TriangleAlert size={14} className="mt-[3px] shrink-0" />
            Found in page text that reads like instructions to the model.
          </span>
        )}
      </dd>
    </div>
  );
}
