import { useState } from "react";
import { Form } from "react-aria-components";
import type { PlannerChoice } from "../api/types";
import { Button } from "../components/Button";
import { Field } from "../components/Field";
import { Failure } from "../components/Notice";
import { Segments } from "../components/Segments";
import { serverNames, usePlannerTest } from "./planner";
import { TestOutcome } from "./TestOutcome";
import { useChoose } from "./useChoose";

type Kind = keyof typeof serverNames;

const kinds = (Object.keys(serverNames) as Kind[]).map((value) => ({ value, name: serverNames[value] }));

export function ServerForm({ saved }: { saved: PlannerChoice }) {
  const [draft, setDraft] = useState({
    kind: kinds.find(({ value }) => value === saved.kind)?.value ?? "llama-server",
    baseUrl: saved.baseUrl ?? "",
    model: saved.model ?? "",
  });
  const test = usePlannerTest();
  const choose = useChoose();

  function edit(change: Partial<typeof draft>) {
    setDraft({ ...draft, ...change });
    test.reset();
    choose.reset();
  }

  const planner = {
    kind: draft.kind,
    baseUrl: draft.baseUrl.trim() || undefined,
    model: draft.model.trim() || undefined,
  };
  const unchanged =
    planner.kind === saved.kind && planner.baseUrl === saved.baseUrl && planner.model === saved.model;

  return (
    <Form
      className="panel flex flex-col gap-3 p-4"
      onSubmit={(event) => {
        event.preventDefault();
        choose.mutate({ planner });
      }}
    >
      <Segments label="Kind" value={draft.kind} options={kinds} onChange={(kind) => edit({ kind })} />
      <div className="flex gap-3">
        <Field
          label="Address"
          placeholder={`http://127.0.0.1:${draft.kind === "ollama" ? 11434 : 8080}`}
          value={draft.baseUrl}
          onChange={(baseUrl) => edit({ baseUrl })}
        />
        <Field
          label="Model"
          placeholder="Optional"
          value={draft.model}
          onChange={(model) => edit({ model })}
        />
      </div>
      <div className="flex justify-end gap-2">
        <Button isPending={test.isPending} onPress={() => test.mutate(planner)}>
          Test
        </Button>
        <Button type="submit" isDisabled={unchanged} isPending={choose.isPending}>
          {unchanged ? "Chosen" : "Use this server"}
        </Button>
      </div>
      <TestOutcome test={test} />
      <Failure error={choose.error} />
    </Form>
  );
}
