import { moment } from "../../components/format";
import { Notice } from "../../components/Notice";
import type { Delivery } from "./queries";

/** How a delivery went. `good` is what to say if it went well. */
export function Outcome({ of, good }: { of?: Delivery; good: string }) {
  if (!of) return null;
  if (!of.problem) {
    return (
      <Notice tone="good">
        {good} <span className="text-muted">{moment(of.at)}</span>
      </Notice>
    );
  }
  return (
    <Notice tone={of.again ? "caution" : "danger"}>
      {of.problem} {of.again && "Errand is trying again. "}
      <span className="text-muted">{moment(of.at)}</span>
    </Notice>
  );
}
