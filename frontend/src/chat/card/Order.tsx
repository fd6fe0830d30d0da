import type { Value } from "../../api/types";
import { CardText, LongText } from "../../components/Text";
import { valueRow } from "./Values";

const isTotal = ({ label }: Value) => label.toLowerCase() === "total";

/** What the page says of a payment. The total is last, nearest to the buttons. */
export function Order({ values }: { values: Value[] }) {
  const total = values.find(isTotal);
  const rest = values.filter((value) => value !== total);
  return (
    <figure aria-label="Order" className="rounded-xl bg-sunken py-1">
      {values.length > 0 && (
        <dl>
          {rest.map(({ label, value }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and a card never changes
            <div key={index} className={`${valueRow} py-1!`}>
              <dt className="text-muted text-sm">
                <CardText>{label}</CardText>
              </dt>
              <dd>
                <LongText as={CardText}>{value}</LongText>
              </dd>
            </div>
          ))}
          {total && (
            <div className={`${valueRow} ${rest.length > 0 ? "mt-1 border-edge border-t" : ""}`}>
              <dt className="font-medium">Total</dt>
              <dd className="flex flex-wrap items-baseline justify-between gap-x-3">
                <span className="min-w-0 font-semibold text-2xl tabular-nums tracking-tight">
                  <LongText limit={50} as={CardText}>
                    {total.value}
                  </LongText>
                </span>{" "}
                <span className="text-muted text-xs">As the page shows it</span>
              </dd>
            </div>
          )}
        </dl>
      )}
      {!total && (
        <p className="px-3.5 py-1.5 font-medium text-caution text-sm">
          Errand found no total. Check the amount on the page.
        </p>
      )}
    </figure>
  );
}
