import { useQuery } from "@tanstack/react-query";
import { QrCode } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { baseUrl, body, http } from "../../api/client";
import type { PhonePairing, PhoneStatus } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Copyable } from "../../components/Copyable";
import { Loaded } from "../../components/Loaded";
import { Failure, Notice } from "../../components/Notice";
import { Cell, Row } from "../../components/Rows";
import { Select } from "../../components/Select";
import { ShortCode } from "../../components/ShortCode";
import { Loading } from "../../components/Spinner";
import { Text } from "../../components/Text";
import { phonesQuery } from "./queries";

/** The pairing as a row that loads its own data, for a panel outside Settings. */
export function PairPhone() {
  return <Loaded query={useQuery(phonesQuery)}>{(status) => <Pairing status={status} />}</Loaded>;
}

/** Leads from one button, through the QR code and the short code, to the outcome. */
export function Pairing({ status: { pairing, addresses, phones } }: { status: PhoneStatus }) {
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
    const again = addresses.find(({ host }) => host === pairing?.host)?.host;
    return (
      <Row
        label={phones.length > 0 ? "Pair another phone" : "Pair a phone"}
        about={
          phones.length > 0
            ? "Scan a code with its camera. There is no app to install."
            : "Scan a code with its camera. There is no app to install, and Errand opens a port on your network only for this."
        }
        below={
          <>
            {pairing?.failure && <Notice tone="caution">{pairing.failure}</Notice>}
            {pairing?.stage === "paired" && phones.some(({ name }) => name === pairing.name) && (
              <Notice tone="good">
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
          Show the code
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

function Scan({ pairing, children }: { pairing: PhonePairing; children: ReactNode }) {
  return (
    <>
      <div className="flex flex-wrap items-center justify-center gap-x-5 gap-y-3">
        <img
          alt="QR code for pairing a phone"
          src={`${baseUrl}/ui/phones/pairing/code.png?${pairing.id}`}
          width={205}
          height={205}
          draggable={false}
          className="rounded-xl border"
        />
        <div className="flex min-w-0 flex-1 basis-52 flex-col gap-3">
          <div>
            <h2 className="font-semibold text-lg tracking-tight">Scan this with your phone's camera</h2>
            <p className="mt-1 text-muted text-sm">
              {pairing.host === "127.0.0.1"
                ? "Only a browser on this computer can open this address. For a phone, both must be on one network."
                : pairing.host.startsWith("https:")
                  ? "Open the link that it shows. You then compare a short code on both screens."
                  : "The phone must be on the same network as this computer. You then compare a short code on both screens."}
            </p>
          </div>
          {children}
        </div>
      </div>
      <Copyable what="the pairing address" text={pairing.link ?? ""} />
    </>
  );
}

function Compare({ pairing, reject }: { pairing: PhonePairing; reject: ReactNode }) {
  const { code = "", name, onComputer } = pairing;
  const confirm = useCommand(() => http.POST("/ui/phones/pairing/confirm", { body: { code } }), phonesQuery);
  return (
    <div className="flex flex-col items-center gap-4 pt-4 text-center">
      <div role="status">
        <h2 className="font-semibold text-lg tracking-tight">Does your phone show this code?</h2>
        <p className="text-muted text-sm">
          <Text>{name}</Text> asks to pair. If your phone shows another code or none, this is not your phone.
        </p>
      </div>
      <ShortCode code={code} />
      <Failure error={confirm.error} />
      <div className="flex items-center gap-2">
        {reject}
        {onComputer ? (
          <p role="status" className="px-2 font-medium text-accent text-sm">
            Now confirm it on the phone.
          </p>
        ) : (
          <Button tone="primary" isPending={confirm.isPending} onPress={() => confirm.mutate()}>
            Confirm
          </Button>
        )}
      </div>
    </div>
  );
}

/** Counts down for show. The backend alone decides when a code has expired. */
function Countdown({ to }: { to: string }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.floor((Date.parse(to) - now) / 1000));
  return (
    <p role="timer" className="text-muted text-xs tabular-nums">
      Works once, and expires in {Math.floor(left / 60)}:{String(left % 60).padStart(2, "0")}
    </p>
  );
}
