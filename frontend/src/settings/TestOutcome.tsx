import { Failure, Notice } from "../components/Notice";
import { Text } from "../components/Text";
import type { usePlannerTest } from "./planner";

export function TestOutcome({ test }: { test: ReturnType<typeof usePlannerTest> }) {
  if (!test.data) return <Failure error={test.error} />;
  return (
    <Notice tone="good">
      <Text>{test.data.message}</Text>
    </Notice>
  );
}
