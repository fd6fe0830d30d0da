import { useMutation } from "@tanstack/react-query";
import { Send } from "lucide-react";
import { useState } from "react";
import { Form } from "react-aria-components";
import { body, http } from "../../api/client";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Field } from "../../components/Field";
import { Failure } from "../../components/Notice";
import { Cell } from "../../components/Rows";
import { Segments } from "../../components/Segments";
import { Tick } from "../../components/Tick";
import { Outcome } from "./Outcome";
import { Preview } from "./Preview";
import { type Draft, noticesQuery, type WebhookState } from "./queries";

const formats = [
  { value: "ntfy" as const, name: "ntfy" },
  { value: "json" as const, name: "JSON" },
];

export function WebhookForm({ saved, onRemoved }: { saved: WebhookState; onRemoved: () => void }) {
  const [edits, setEdits] = useState<Partial<Draft>>({});
  const [example, setExample] = useState<NonNullable<Draft["example"]>>("test");
  const { format, goal, address, hasToken } = saved;
  const draft: Draft = { format, goal, address, keepToken: hasToken, ...edits, example };
  const unchanged = address !== "" && Object.keys(edits).length === 0;
  const empty = !draft.address.trim();

  const save = useCommand(() => http.PUT("/ui/webhook", { body: draft }), noticesQuery);
  const remove = useCommand(() => http.DELETE("/ui/webhook"), noticesQuery);
  const test = useMutation({ mutationFn: () => body(http.POST("/ui/webhook/test", { body: draft })) });

  function edit(some: Partial<Draft>) {
    setEdits({ ...edits, ...some });
    save.reset();
    test.reset();
  }

  return (
    <Form
      className="divide-y"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(undefined, { onSuccess: () => setEdits((latest) => (latest === edits ? {} : latest)) });
      }}
    >
      <Cell>
        <Segments
          label="Format"
          value={draft.format}
          options={formats}
          onChange={(format) => edit({ format })}
        />
        <Field
          label={draft.format === "ntfy" ? "Address of a topic that nobody can guess" : "Address"}
          placeholder={
            draft.format === "ntfy" ? "https://ntfy.sh/your-topic" : "https://hooks.example/errand"
          }
          value={draft.address}
          onChange={(address) => edit({ address })}
        />
        <div className="flex items-end gap-2">
          <Field
            label="Token, or name:password (optional)"
            type="password"
            placeholder={draft.keepToken ? "Saved, for this server only" : undefined}
            value={draft.token ?? ""}
            onChange={(token) => edit({ token })}
          />
          {draft.keepToken && <Button onPress={() => edit({ keepToken: false })}>Drop the token</Button>}
        </div>
        <p className="text-muted text-xs">
          {saved.seals
            ? "The address and the token are stored sealed, under the vault’s key."
            : "The vault is not open, so the address is stored unsealed until it is, and a token cannot be saved."}
        </p>
        <Tick isSelected={draft.goal} onChange={(goal) => edit({ goal })}>
          Include the goal
          <span className="block font-normal text-muted text-sm">
            It goes as you wrote it. Without it, a notice says only what kind of thing happened.
          </span>
        </Tick>
      </Cell>
      <Cell>
        <Preview
          draft={draft}
          onExample={(next) => {
            setExample(next);
            test.reset();
          }}
        />
        <div className="flex flex-wrap items-center gap-2">
          <Button
            type="submit"
            tone={unchanged ? "plain" : "primary"}
            isDisabled={unchanged || empty}
            isPending={save.isPending}
          >
            {unchanged ? "Saved" : saved.on ? "Save" : "Save and switch on"}
          </Button>
          <Button icon={Send} isDisabled={empty} isPending={test.isPending} onPress={() => test.mutate()}>
            Send a test
          </Button>
          <span className="flex-1 text-muted text-sm">{!unchanged && !empty && "Not saved yet"}</span>
          {(saved.address || saved.locked) && (
            <Button
              tone="quiet"
              isPending={remove.isPending}
              onPress={() => {
                onRemoved();
                remove.mutate();
              }}
            >
              Remove
            </Button>
          )}
        </div>
        <Failure error={save.error ?? remove.error ?? test.error} />
        <Outcome of={test.data} good="The server took the test." />
      </Cell>
    </Form>
  );
}
