import { withDots } from "../components/handles";
import { reveal } from "../components/Text";

/** A goal as plain words, with dots for each secret. */
export const dotted = (goal: string) => withDots(reveal(goal));

/** A goal for a line that is cut short, where GoalText would wrap. */
export function Dotted({ children }: { children: string }) {
  return <bdi>{dotted(children.slice(0, 300))}</bdi>;
}
