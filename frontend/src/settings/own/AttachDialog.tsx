import { useState } from "react";
import { Form } from "react-aria-components";
import { body, http } from "../../api/client";
import { ownBrowsersQuery } from "../../api/queries";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Field } from "../../components/Field";
import { Failure, Notice } from "../../components/Notice";

/** Asks for the user's word, and the port. Errand contacts no port before that. */
export function AttachDialog({ onClose }: { onClose: () => void }) {
  const [typed, setTyped] = useState("2828");
  const port = /^\d+$/.test(typed.trim()) ? Number(typed) : 0;
  const attach = useCommand(() => body(http.POST("/ui/own/attach", { body: { port } })), ownBrowsersQuery);

  return (
    <Dialog title="Attach to your Firefox?" onClose={onClose}>
      <Form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          attach.mutate(undefined, { onSuccess: onClose });
        }}
      >
        <p className="text-muted">
          Quit Firefox, and start it with{" "}
          <code className="font-mono text-ink text-sm">firefox --marionette</code>. Errand can then click and
          type in that profile as you do, and loads its extension there if it is missing. Detaching leaves
          Firefox running.
        </p>
        <Notice tone="caution">
          While nothing is attached, any program on this computer can control a Firefox started that way. Some
          sign-in pages refuse it.
        </Notice>
        <Field
          autoFocus
          label="Its port (2828 unless you changed it)"
          inputMode="numeric"
          value={typed}
          onChange={setTyped}
        />
        <Failure error={attach.error} />
        <div className="mt-1 flex justify-end gap-2">
          <Button onPress={onClose}>Cancel</Button>
          <Button
            type="submit"
            tone="primary"
            isDisabled={port < 1 || port > 65535}
            isPending={attach.isPending}
          >
            Attach
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
