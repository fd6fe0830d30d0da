import { ArrowDown, ArrowUp, Pencil, X } from "lucide-react";
import { useState } from "react";
import { body, http } from "../api/client";
import { useCommand } from "../api/useCommand";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Field } from "../components/Field";
import { Failure } from "../components/Notice";
import { Section } from "../components/Page";
import { Tick } from "../components/Tick";
import {
  anyRoutine,
  type Move,
  named,
  openRoutine,
  type Routine,
  routineQuery,
  type Worded,
} from "./queries";
import { Sites } from "./Sites";
import { Steps } from "./Steps";
import { Values } from "./Values";

export function EditDialog({ worded, onClose }: { worded: Worded; onClose: () => void }) {
  const { name } = worded.routine;
  const [draft, setDraft] = useState(worded);
  const save = useCommand(
    () => body(http.PUT("/ui/routine", { ...named(name), body: draft.routine })),
    anyRoutine,
    routineQuery(name),
  );
  return (
    <Dialog title="Edit the routine" wide onClose={onClose}>
      <form
        className="flex flex-col gap-5"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate(undefined, {
            onSuccess(saved) {
              onClose();
              openRoutine(saved.name);
            },
          });
        }}
      >
        <RoutineEditor worded={draft} onChange={setDraft} />
        <div className="sticky bottom-0 -mx-5 -mb-5 flex flex-col gap-3 border-t bg-surface px-5 py-3">
          <Failure error={save.error} />
          <div className="flex justify-end gap-2">
            <Button onPress={onClose}>Cancel</Button>
            <Button type="submit" tone="primary" isPending={save.isPending}>
              Save
            </Button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}

interface EditorProps {
  worded: Worded;
  onChange: (worded: Worded) => void;
}

/** The fields for all that can be changed in a routine. */
function RoutineEditor({ worded, onChange }: EditorProps) {
  const { routine } = worded;
  // What is unticked stays in view, so that it can be ticked again.
  const [original] = useState(routine);
  const change = (part: Partial<Routine>) => onChange({ ...worded, routine: { ...routine, ...part } });
  const changeParameter = (label: string, part: object) =>
    change({
      parameters: routine.parameters.map((own) => (own.label === label ? { ...own, ...part } : own)),
    });

  return (
    <>
      <div className="flex flex-wrap gap-3 *:basis-48">
        <Field label="Name" autoFocus value={routine.name} onChange={(name) => change({ name })} />
        <Field label="Start page" value={routine.url} onChange={(url) => change({ url })} />
      </div>
      {routine.parameters.length > 0 && (
        <Section title="Usual values" about="A run uses these where it is given no others.">
          <Values
            routine={routine}
            values={{}}
            onChange={(values) => {
              for (const [label, value] of Object.entries(values)) changeParameter(label, { value });
            }}
          />
          {original.parameters.map(
            ({ label, options }, index) =>
              !!options?.length && (
                <div key={label} className="text-muted text-sm *:*:font-normal">
                  <Tick
                    isSelected={!routine.parameters[index]?.options}
                    onChange={(any) => changeParameter(label, { options: any ? undefined : options })}
                  >
                    Let “<bdi>{label}</bdi>” take options that are not in its list
                  </Tick>
                </div>
              ),
          )}
        </Section>
      )}
      <Section title="Steps">
        <StepsEditor worded={worded} onChange={onChange} />
      </Section>
      {original.grants.length > 1 && (
        <Section title="Sites" about="A run asks before it opens one that is not ticked.">
          <Sites routine={original} granted={routine.grants} onChange={(grants) => change({ grants })} />
        </Section>
      )}
    </>
  );
}

function StepsEditor({ worded, onChange }: EditorProps) {
  const { routine, said } = worded;
  const [open, setOpen] = useState<number>();
  const put = (steps: Move[], words = said) =>
    onChange({ ...worded, routine: { ...routine, steps }, said: words });

  function remove(index: number) {
    put(routine.steps.toSpliced(index, 1), said.toSpliced(index, 1));
    setOpen(undefined);
  }
  function swap(from: number, to: number) {
    const swapped = <T,>(all: T[]) => all.toSpliced(from, 1).toSpliced(to, 0, ...all.slice(from, from + 1));
    put(swapped(routine.steps), swapped(said));
    setOpen(to);
  }

  const beside = (index: number) => (
    <div className="-mr-1 flex shrink-0">
      <Button
        tone="quiet"
        size="small"
        icon={Pencil}
        aria-label={`Change step ${index + 1}`}
        aria-expanded={open === index}
        onPress={() => setOpen(open === index ? undefined : index)}
      />
      <Button
        tone="quiet"
        size="small"
        icon={X}
        aria-label={`Remove step ${index + 1}`}
        onPress={() => remove(index)}
      />
    </div>
  );
  function below(index: number) {
    const step = routine.steps[index];
    if (open !== index || !step) return null;
    return (
      <div className="flex flex-wrap items-end gap-2 pb-2 pl-7">
        <StepFields
          step={step}
          onChange={(next) =>
            put(routine.steps.with(index, next), said.with(index, reworded(said[index] ?? "")))
          }
        />
        <Button
          size="square"
          icon={ArrowUp}
          aria-label="Move it up"
          isDisabled={index === 0}
          onPress={() => swap(index, index - 1)}
        />
        <Button
          size="square"
          icon={ArrowDown}
          aria-label="Move it down"
          isDisabled={index === said.length - 1}
          onPress={() => swap(index, index + 1)}
        />
      </div>
    );
  }
  return <Steps routine={routine} said={said} beside={beside} below={below} />;
}

/** The backend words a step anew when it is saved. */
const reworded = (words: string) => (words.startsWith("Changed from: ") ? words : `Changed from: ${words}`);

const valueNames: Partial<Record<Move["op"], string>> = {
  open: "Address",
  "new-tab": "Address",
  fill: "Value",
  press: "Key",
  drag: "Onto",
  dialog: "Answer (accept or dismiss)",
};

function StepFields({ step, onChange }: { step: Move; onChange: (step: Move) => void }) {
  const { target } = step;
  const valueName = step.parameter ? undefined : valueNames[step.op];
  return (
    <>
      {target && (
        <>
          <Field
            label="Label on the page"
            value={target.name}
            onChange={(name) => onChange({ ...step, target: { ...target, name } })}
          />
          <Field
            label="Text of its row"
            placeholder="Only if it has twins"
            value={target.row ?? ""}
            onChange={(row) => onChange({ ...step, target: { ...target, row } })}
          />
        </>
      )}
      {valueName && (
        <Field
          label={valueName}
          value={step.value ?? ""}
          onChange={(value) => onChange({ ...step, value, planned: false })}
        />
      )}
    </>
  );
}
