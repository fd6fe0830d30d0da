import { type ReactNode, useEffect, useState } from "react";
import { baseUrl, http } from "../../api/client";
import type { PhonePairing } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Copyable } from "../../components/Copyable";
import { Failure } from "../../components/Notice";
import { ShortCode } from "../../components/ShortCode";
import { Text } from "../../components/Text";
import { phonesQuery } from "./queries";

export function Scan({ pairing, children }: { pairing: PhonePairing; children: ReactNode }) {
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

export function Compare({ pairing, reject }: { pairing: PhonePairing; reject: ReactNode }) {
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
export function Countdown({ to }: { to: string }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.floor((Date.parse(to) - now) / 1000));
  return (
    <p role="timer" className="text-muted text-xs tabular-nums">
      The code expires in {Math.floor(left / 60)}:{String(left % 60).padStart(2, "0")}
    </p>
  );
}
