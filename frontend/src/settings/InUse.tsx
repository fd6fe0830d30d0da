import { Cpu } from "lucide-react";
import type { ModelStatus, PlannerChoice } from "../api/types";
import { Button } from "../components/Button";
import { Failure } from "../components/Notice";
import { Section } from "../components/Page";
import { Sentence, Text } from "../components/Text";
import { namesServer, usePlannerTest } from "./planner";
import { TestOutcome } from "./TestOutcome";
import { useChoose } from "./useChoose";

export function InUse({ model, planner }: { model: ModelStatus; planner: PlannerChoice }) {
  return (
    <Section title="Model in use">
      {/* What a test said of one model must not stand under the name of the next. */}
      <Current key={model.using} model={model} chosen={namesServer(planner)} />
    </Section>
  );
}

function Current({ model, chosen }: { model: ModelStatus; chosen: boolean }) {
  const test = usePlannerTest();
  const choose = useChoose();
  const how = chosen
    ? "The server that you chose."
    : model.file
      ? "Errand runs it itself."
      : "Found by Errand.";
  return (
    <div className="panel flex flex-col gap-3 p-4">
      <div className="flex items-center gap-3">
        <span
          className={`grid size-9 shrink-0 place-items-center rounded-lg ${model.ready ? "bg-accent-soft text-accent" : "bg-caution-soft text-caution"}`}
        >
          <Cpu size={18} />
        </span>
        <div className="min-w-0 flex-1">
          <p className="font-medium">
            <Text>{model.ready ? model.using : "No model is ready"}</Text>
          </p>
          <p className="text-muted text-sm">
            <Sentence>{model.problem || how}</Sentence>
          </p>
        </div>
        {chosen && (
          <Button isPending={choose.isPending} onPress={() => choose.mutate({ planner: {} })}>
            Let Errand choose
          </Button>
        )}
        {model.ready && (
          <Button isPending={test.isPending} onPress={() => test.mutate(undefined)}>
            Test
          </Button>
        )}
      </div>
      <TestOutcome test={test} />
      <Failure error={choose.error} />
    </div>
  );
}
