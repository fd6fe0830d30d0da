import { type LucideIcon, QrCode, ShieldOff, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { Mark } from "../components/Mark";
import { Failure } from "../components/Notice";
import { ShortCode } from "../components/ShortCode";
import { Loading } from "../components/Spinner";
import type { Connection, Paired, State } from "./connection";
import { Tap } from "./Tap";
import { useAsking } from "./useAsking";

const howToPair = "On the computer, open Settings, then Phone, and scan the code with this phone's camera.";

/** What a phone shows while it is not paired. */
export function Unpaired({ state, connection }: { state: Exclude<State, Paired>; connection: Connection }) {
  switch (state.stage) {
    case "reaching":
      return (
        <Screen title="Pairing with Errand">
          <Loading>Reaching your computer…</Loading>
        </Screen>
      );
    case "compare":
      return <Compare code={state.code} connection={connection} />;
    case "unpaired":
      return <Screen icon={QrCode} title="This phone is not paired" about={howToPair} />;
    case "revoked":
      return (
        <Screen
          icon={ShieldOff}
          title="This phone was revoked"
          about="It can no longer see or answer anything. To pair it again, scan a new code from Settings on the computer."
        />
      );
    case "refused":
      return (
        <Screen
          icon={Unplug}
          title={state.wasPaired ? "That code did not work" : "Not paired"}
          about={state.why}
        >
          {state.wasPaired && (
            <Tap tone="primary" onPress={() => connection.start()}>
              Use this phone's earlier pairing
            </Tap>
          )}
        </Screen>
      );
  }
}

function Compare({ code, connection }: { code: string; connection: Connection }) {
  const [confirmed, setConfirmed] = useState(false);
  const { pending, error, send } = useAsking((yes: boolean) =>
    yes ? connection.confirm() : connection.ask({ type: "reject" }),
  );
  return (
    <Screen title="Compare the code" about="Pair only if your computer shows the same six digits.">
      <ShortCode code={code} />
      <Failure error={error} />
      <div className="mt-3 flex flex-col gap-2">
        {confirmed ? (
          <p role="status" className="grid min-h-12 place-items-center font-medium text-accent">
            Now confirm it on the computer.
          </p>
        ) : (
          <Tap tone="primary" isPending={pending === true} onPress={() => send(true).then(setConfirmed)}>
            Confirm
          </Tap>
        )}
        <Tap isPending={pending === false} onPress={() => send(false)}>
          {confirmed ? "Cancel" : "They differ"}
        </Tap>
      </div>
    </Screen>
  );
}

interface ScreenProps {
  icon?: LucideIcon;
  title: string;
  about?: string;
  children?: ReactNode;
}

function Screen({ icon: Icon, title, about, children }: ScreenProps) {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-3 px-6 pt-8 pb-20 text-center">
      <div className="mb-1 flex justify-center">
        {Icon ? (
          <span className="grid size-14 place-items-center rounded-2xl bg-sunken text-muted">
            <Icon size={26} strokeWidth={1.75} />
          </span>
        ) : (
          <Mark size={56} />
        )}
      </div>
      <div aria-live="polite" className="mb-3">
        <h1 className="text-balance font-semibold text-2xl tracking-tight">{title}</h1>
        {about && <p className="mt-2 text-pretty text-muted">{about}</p>}
      </div>
      {children}
    </main>
  );
}
