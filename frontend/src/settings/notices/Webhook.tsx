import { useState } from "react";
import { http } from "../../api/client";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Failure, Notice } from "../../components/Notice";
import { Group, Row } from "../../components/Rows";
import { SwitchRow } from "../../components/Switch";
import { Outcome } from "./Outcome";
import { noticesQuery, type WebhookState } from "./queries";
import { WebhookForm } from "./WebhookForm";

const label = "Send notices to ntfy or another address";
const about = "To hear of them on your phone, wherever you are. These notices leave this computer.";

/** There is no switch until one is saved, so nothing leaves before the user has had the request in front of them. */
export function Webhook({ saved }: { saved: WebhookState }) {
  const [opened, setOpened] = useState(false);
  const exists = saved.address !== "" || saved.locked;
  return (
    <Group title="Webhook">
      {exists ? (
        <OnOff saved={saved} />
      ) : (
        <Row label={label} about={about}>
          <Button onPress={() => setOpened(!opened)}>{opened ? "Cancel" : "Set up"}</Button>
        </Row>
      )}
      {(exists || opened) && <WebhookForm saved={saved} onRemoved={() => setOpened(false)} />}
    </Group>
  );
}

function OnOff({ saved }: { saved: WebhookState }) {
  const { format, goal, address } = saved;
  const set = useCommand(
    async (on: boolean) =>
      on
        ? await http.PUT("/ui/webhook", { body: { format, goal, address, keepToken: true } })
        : await http.POST("/ui/webhook/off"),
    noticesQuery,
  );
  return (
    <SwitchRow
      label={label}
      about={about}
      isSelected={set.isPending ? set.variables : saved.on}
      isDisabled={saved.locked && !saved.on}
      onChange={(on) => set.mutate(on)}
    >
      <Failure error={set.error} />
      {saved.locked && (
        <Notice tone="caution">
          The saved address is sealed and the vault is locked, so nothing is sent. Unlock the vault, or give a
          new address.
        </Notice>
      )}
      <Outcome of={saved.last} good="The last notice was delivered." />
    </SwitchRow>
  );
}
