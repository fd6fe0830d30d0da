import { useQuery } from "@tanstack/react-query";
import { QrCode } from "lucide-react";
import { useEffect, useRef } from "react";
import { body, http } from "../../api/client";
import type { PhoneStatus } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Loaded } from "../../components/Loaded";
import { Failure, Notice } from "../../components/Notice";
import { Cell, Row } from "../../components/Rows";
import { Select } from "../../components/Select";
import { Loading } from "../../components/Spinner";
import { Text } from "../../components/Text";
import { phonesQuery } from "./queries";
import { Compare, Countdown, Scan } from "./Stages";

/** The pairing as a row that loads its own data, for a panel outside Settings. */
export function PairPhone() {
  return <Loaded query={useQuery(phonesQuery)}>{(status) => <Pairing status={status} />}</Loaded>;
}

/** Leads from one button, through the QR code and the short code, to the outcome. */
export function Pairing({ status }: { status: PhoneStatus }) {
  // Each stage replaces the control that had the focus. No button takes it, so that a stray Enter confirms nothing.
  const frame = useRef<HTMLFieldSetElement>(null);
  const stage = status.pairing?.stage;
  const shown = useRef(stage);
  useEffect(() => {
    if (shown.current !== stage && document.activeElement === document.body) frame.current?.focus();
    shown.current = stage;
  }, [stage]);
  return (
    <fieldset ref={frame} tabIndex={-1} aria-label="Pairing" className="min-w-0 outline-none!">
      <Stage status={status} />
    </fieldset>
  );
}

function Stage({ status: { pairing, addresses, phones } }: { status: PhoneStatus }) {
  const pair = useCommand(
    (host?: string) => body(http.POST("/ui/phones/pairing", { body: { host } })),
    phonesQuery,
  );
  const dismiss = useCommand(() => http.DELETE("/ui/phones/pairing"), phonesQuery);
  const failure = <Failure error={pair.error ?? dismiss.error} />;
  const leave = (name: string) => (
    <Button isPending={dismiss.isPending} onPress={() => dismiss.mutate()}>
      {name}
    </Button>
  );

  if (!pairing || pairing.stage === "paired" || pairing.stage === "failed") {
    const putAway = (
      <Button size="small" onPress={() => dismiss.mutate()}>
        OK
      </Button>
    );
    const again = addresses.find(({ host }) => host === pairing?.host)?.host;
    return (
      <Row
        label={phones.length > 0 ? "Add another phone" : "Answer from your phone"}
        about={
          phones.length > 0
            ? "Scan a code with its camera. There is no app to install."
            : "Scan a code with its camera. There is no app to install, and Errand opens a port on your network only for this."
        }
        below={
          <>
            {pairing?.failure && (
              <Notice tone="caution" action={putAway}>
                {pairing.failure}
              </Notice>
            )}
            {pairing?.stage === "paired" && phones.some(({ name }) => name === pairing.name) && (
              <Notice tone="good" action={putAway}>
                <Text>{pairing.name}</Text> is paired. Bookmark the page on it, to come back to your cards.
              </Notice>
            )}
            {failure}
          </>
        }
      >
        <Button
          tone={phones.length > 0 ? "plain" : "primary"}
          icon={QrCode}
          isPending={pair.isPending}
          onPress={() => pair.mutate(again)}
        >
          Pair a phone
        </Button>
      </Row>
    );
  }

  const options = addresses.map(({ host, network }) => ({ value: host, name: `${host} (${network})` }));
  return (
    <Cell>
      {pairing.stage === "scan" && (
        <Scan pairing={pairing}>
          {options.length > 1 && (
            <Select
              label="The address that the phone can reach"
              value={pairing.host}
              options={options}
              onChange={pair.mutate}
            />
          )}
        </Scan>
      )}
      {pairing.stage === "connect" && <Loading>A phone has scanned the code, and is connecting…</Loading>}
      {pairing.stage === "compare" && (
        <Compare pairing={pairing} reject={leave(pairing.onComputer ? "Cancel" : "They differ")} />
      )}
      {failure}
      <div className="flex min-h-8 items-center justify-between gap-3">
        <Countdown to={pairing.expiresAt} />
        {pairing.stage !== "compare" && leave("Cancel")}
      </div>
    </Cell>
  );
}
