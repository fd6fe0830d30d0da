import type { Value } from "../../api/types";
import { CardText, LongText } from "../../components/Text";
import { valueRow } from "./Values";

/** What the page says of a payment. The total is last, nearest to the buttons. */
export function Order({ values }: { values: Value[] }) {
  const lines = (label: string) =>
    values
      .filter((value) => value.label === label)
      .map(({ value }) => value)
      .join("\n");
  const labels = new Set(values.map(({ label }) => label));
  // A page may state several, such as one for today and one for each month. None outranks the others.
  const hasTotal = labels.delete("Total");
  const warning = "Errand found no total. Check the amount on the page.";
  if (values.length === 0) {
    return (
      <p data-line className="font-medium text-caution text-sm">
        {warning}
      </p>
    );
  }
  return (
    <figure aria-label="Order" className="rounded-xl bg-sunken py-1">
      <p className="px-3.5 pt-1.5 text-muted text-xs">The order, as the page shows it</p>
      <dl>
        {[...labels].map((label) => (
          <div key={label} data-line className={`${valueRow} py-1!`}>
            <dt className="text-muted text-sm">
              <CardText>{label}</CardText>
            </dt>
            <dd>
              <LongText limit={450} as={CardText}>
                {lines(label)}
              </LongText>
            </dd>
          </div>
        ))}
        {hasTotal && (
          <div data-line className={`${valueRow} ${labels.size > 0 ? "mt-1 border-edge border-t" : ""}`}>
            <dt className="font-medium">Total</dt>
            <dd className="font-semibold text-xl tabular-nums tracking-tight">
              <LongText as={CardText}>{lines("Total")}</LongText>
            </dd>
          </div>
        )}
      </dl>
      {!hasTotal && (
        <p data-line className="px-3.5 py-1.5 font-medium text-caution text-sm">
          {warning}
        </p>
      )}
    </figure>
  );
}
