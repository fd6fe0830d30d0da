import { useQuery } from "@tanstack/react-query";
import { Loaded } from "../../components/Loaded";
import { Failure } from "../../components/Notice";
import { Cell, Group, Row } from "../../components/Rows";
import { Select } from "../../components/Select";
import { SwitchRow } from "../../components/Switch";
import { DesktopNotices } from "./DesktopNotices";
import { QuietHours } from "./QuietHours";
import { type Choices, noticesQuery, useChoices } from "./queries";
import { Webhook } from "./Webhook";

export function NoticesPane() {
  return (
    <Loaded query={useQuery(noticesQuery)}>
      {({ choices, quietNow, webhook }) => (
        <>
          <Desktop saved={choices} />
          <Kinds saved={choices} />
          <QuietHours saved={choices} now={quietNow} />
          <Webhook saved={webhook} />
        </>
      )}
    </Loaded>
  );
}

function Desktop({ saved }: { saved: Choices }) {
  const { choices, change, error } = useChoices(saved);
  return (
    <Group title="On this computer">
      <DesktopNotices />
      <SwitchRow
        label="Show the goal"
        about="Your goal may hold names and addresses, and a notice can show on the lock screen."
        isSelected={choices.goal}
        isDisabled={!choices.desktop}
        onChange={(goal) => change({ goal })}
      >
        <Failure error={error} />
      </SwitchRow>
    </Group>
  );
}

const paces: { value: Choices["pace"]; name: string; about: string }[] = [
  { value: "each", name: "Never", about: "Each finished errand gets its own notice." },
  {
    value: "gather",
    name: "After the first",
    about: "You hear of one at once. Those that finish in the next 10 minutes come together.",
  },
  { value: "hourly", name: "Hourly", about: "Finished errands come together, an hour after the first." },
];

function Kinds({ saved }: { saved: Choices }) {
  const { choices, change, error } = useChoices(saved);
  return (
    <Group title="Tell me when">
      <SwitchRow
        label="A card or question waits"
        about="A notice never answers it. You do that in Errand."
        isSelected={choices.cards}
        onChange={(cards) => change({ cards })}
      />
      <SwitchRow
        label="An errand fails or is interrupted"
        isSelected={choices.failed}
        onChange={(failed) => change({ failed })}
      />
      <SwitchRow label="An errand is done" isSelected={choices.done} onChange={(done) => change({ done })} />
      {choices.done && (
        <Row label="Gather in a digest" about={paces.find(({ value }) => value === choices.pace)?.about}>
          <Select
            label="Gather in a digest"
            hideLabel
            value={choices.pace}
            options={paces}
            onChange={(pace) => change({ pace })}
          />
        </Row>
      )}
      {error && (
        <Cell>
          <Failure error={error} />
        </Cell>
      )}
    </Group>
  );
}
