import { useState } from "react";
import { http } from "../../api/client";
import { useCommand } from "../../api/useCommand";
import { Failure, Notice } from "../../components/Notice";
import { Group } from "../../components/Rows";
import { SwitchRow } from "../../components/Switch";
import { Outcome } from "./Outcome";
import { noticesQuery, type WebhookState } from "./queries";
import { WebhookForm } from "./WebhookForm";

/** The switch only opens the form. Nothing leaves before the user has had the request in front of them. */
export function Webhook({ saved }: { saved: WebhookState }) {
  const [opened, setOpened] = useState(false);
  const off = useCommand(() => http.POST("/ui/webhook/off"), noticesQuery);
  const open = opened || (saved.on && !off.isPending);
  return (
    <Group title="Webhook">
      <SwitchRow
        label="Send notices to ntfy or another address"
        about="To hear of them on your phone, wherever you are. These notices leave this computer."
        isSelected={open}
        onChange={(on) => {
          setOpened(on);
          if (!on && saved.on) off.mutate();
        }}
      >
        <Failure error={off.error} />
        {open && saved.locked && (
          <Notice tone="caution">
            The saved address is sealed and the vault is locked, so nothing is sent. Unlock the vault, or give
            a new address.
          </Notice>
        )}
        {saved.on && <Outcome of={saved.last} good="The last notice was delivered." />}
      </SwitchRow>
      {open && <WebhookForm key={String(saved.locked)} saved={saved} onRemoved={() => setOpened(false)} />}
    </Group>
  );
}
