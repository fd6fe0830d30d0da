import { useState } from "react";
import { Form } from "react-aria-components";
import { http } from "../../api/client";
import type { PhoneRoute, PhoneStatus } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Field } from "../../components/Field";
import { Fold } from "../../components/Fold";
import { Failure } from "../../components/Notice";
import { Section } from "../../components/Page";
import { Cell } from "../../components/Rows";
import { phonesQuery } from "./queries";

/** The user's own HTTPS address, and STUN and TURN servers. */
export function OwnRoute({ status: { route, port, hasPassword } }: { status: PhoneStatus }) {
  const [edits, setEdits] = useState<PhoneRoute>({});
  const save = useCommand(() => http.PUT("/ui/phones/route", { body: { ...route, ...edits } }), phonesQuery);
  const changed = Object.keys(edits).length > 0;
  const field = (name: keyof PhoneRoute) => ({
    value: edits[name] ?? route[name] ?? "",
    onChange(text: string) {
      setEdits({ ...edits, [name]: text });
      save.reset();
    },
  });
  const servers = [route.stun, route.turn].filter(Boolean).join(", ");

  return (
    <Section
      title="Your own HTTPS address"
      about="A page on plain HTTP can be altered on a hostile network. So only a phone that is paired over HTTPS can send goals, set rules, or approve a payment, login or command."
    >
      <Form
        className="panel divide-y"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate(undefined, { onSuccess: () => setEdits({}) });
        }}
      >
        <Cell>
          <Field label="HTTPS address" placeholder="https://errand.example.com" {...field("https")} />
          <p className="text-muted text-sm">
            Have a proxy, such as Caddy or Tailscale Serve, pass it on to{" "}
            <code className="rounded-sm bg-sunken px-1 py-px font-mono text-ink text-xs">
              http://127.0.0.1:{port}
            </code>
            , and then pair the phone at that address.
          </p>
        </Cell>
        <Cell>
          <Fold className="font-medium" summary={`STUN and TURN servers${servers && `: ${servers}`}`}>
            <div className="mt-1 flex flex-col gap-3">
              <p className="text-muted text-sm">
                For a phone on another network. They see both ends' addresses, and nothing of what is said.
              </p>
              <Field label="STUN server" placeholder="stun:stun.example.com:3478" {...field("stun")} />
              <Field label="TURN server" placeholder="turn:turn.example.com:3478" {...field("turn")} />
              <div className="flex gap-3">
                <Field label="TURN user name" {...field("username")} />
                <Field
                  label="TURN password"
                  type="password"
                  placeholder={hasPassword ? "Stored" : ""}
                  {...field("password")}
                />
              </div>
            </div>
          </Fold>
        </Cell>
        <Cell>
          <Failure error={save.error} />
          <div className="flex items-center justify-end gap-3">
            <p role="status" className="text-muted text-sm">
              {save.isSuccess && "Saved"}
            </p>
            <Button type="submit" isDisabled={!changed} isPending={save.isPending}>
              Save
            </Button>
          </div>
        </Cell>
      </Form>
    </Section>
  );
}
