import { useState } from "react";
import { Form } from "react-aria-components";
import { Field } from "../../components/Field";
import { Failure } from "../../components/Notice";
import { Group } from "../../components/Rows";
import { SwitchRow } from "../../components/Switch";
import { type Choices, useChoices } from "./queries";

type Quiet = Choices["quiet"];

/** `now` says that it is quiet hours at this moment. */
export function QuietHours({ saved, now }: { saved: Choices; now: boolean }) {
  const { choices, change, error } = useChoices(saved);
  const times = useChoices(saved);
  const { quiet } = choices;
  // What is typed stays until the backend has taken it, and gives it back tidied.
  const [typed, setTyped] = useState<Partial<Quiet>>({});
  const edited = Object.keys(typed).length > 0;

  function saveTimes() {
    const sent = typed;
    if (!edited) return;
    times.change({ quiet: sent }, () => setTyped((latest) => (latest === sent ? {} : latest)));
  }

  const time = (label: string, name: "from" | "until") => (
    <div className="flex w-28">
      <Field
        label={label}
        maxLength={40}
        value={typed[name] ?? quiet[name]}
        onChange={(text) => setTyped({ ...typed, [name]: text })}
      />
    </div>
  );

  return (
    <Group title="Quiet hours">
      <SwitchRow
        label="Hold notices during quiet hours"
        about="Afterwards, one digest tells you what still matters."
        isSelected={quiet.on}
        onChange={(on) => {
          setTyped({});
          change({ quiet: { on } });
        }}
      >
        {quiet.on && (
          <Form
            onSubmit={(event) => {
              event.preventDefault();
              saveTimes();
            }}
          >
            <fieldset
              aria-label="Times of quiet hours"
              className="flex flex-wrap items-end gap-3"
              // The two times are judged together, so moving between them saves nothing.
              onBlur={(event) => !event.currentTarget.contains(event.relatedTarget) && saveTimes()}
            >
              {time("From", "from")}
              {time("Until", "until")}
              <p className="flex h-8 items-center text-muted text-sm">
                {lengthOf(saved.quiet)} a day{now && " · Quiet now"}
              </p>
              <button type="submit" hidden />
            </fieldset>
          </Form>
        )}
        <Failure error={error ?? (edited ? times.error : null)} />
      </SwitchRow>
      {quiet.on && (
        <SwitchRow
          label="Let cards through"
          about="A card that nobody answers expires after 10 minutes, and its errand fails."
          isSelected={quiet.cards}
          onChange={(cards) => change({ quiet: { cards } })}
        />
      )}
    </Group>
  );
}

/** Shows at a glance a morning that was meant as an evening. */
function lengthOf({ from, until }: Quiet): string {
  const minutes = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
  const length = (minutes(until) - minutes(from) + 1440) % 1440;
  return [length >= 60 && `${Math.floor(length / 60)} h`, length % 60 > 0 && `${length % 60} min`]
    .filter(Boolean)
    .join(" ");
}
