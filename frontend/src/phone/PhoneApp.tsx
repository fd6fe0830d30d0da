import { CircleCheck, LockOpen } from "lucide-react";
import { useEffect, useState, useSyncExternalStore } from "react";
import { Button } from "../components/Button";
import { Empty } from "../components/Empty";
import { Mark } from "../components/Mark";
import { Notice } from "../components/Notice";
import { Loading } from "../components/Spinner";
import { Composer } from "./Composer";
import type { Connection, Paired } from "./connection";
import { PhoneCard } from "./PhoneCard";
import { Runs } from "./Runs";
import { Unpaired } from "./Screens";
import type { Ask } from "./useAsking";

export function PhoneApp({ connection }: { connection: Connection }) {
  const state = useSyncExternalStore(connection.subscribe, () => connection.state);
  return state.stage === "paired" ? (
    <Home state={state} ask={connection.ask} />
  ) : (
    <Unpaired state={state} connection={connection} />
  );
}

function Home({ state, ask }: { state: Paired; ask: Ask }) {
  const { online, trouble, secure, cards, runs } = state;
  useEffect(() => {
    document.title = cards.length > 0 ? `(${cards.length}) Errand` : "Errand";
    return () => {
      document.title = "Errand";
    };
  }, [cards.length]);

  // A card that was answered elsewhere first is gone before its own refusal could be read.
  const [refused, setRefused] = useState<{ id?: string; why: string }>();
  const answer: Ask = async (request) => {
    setRefused(undefined);
    await ask(request).catch((error: Error) => {
      setRefused({ id: request.id, why: error.message });
      throw error;
    });
  };

  const newest = cards.at(-1)?.card.id;
  useEffect(() => {
    // A browser lets only a page that was touched vibrate.
    if (newest && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  }, [newest]);

  return (
    <div className="mx-auto flex min-h-dvh max-w-lg flex-col">
      <header className="sticky top-0 z-10 flex items-center gap-2.5 border-b bg-canvas px-4 py-3">
        <Mark size={26} />
        <h1 className="flex-1 font-semibold text-lg tracking-tight">Errand</h1>
        {cards.length > 0 && online && (
          <button
            type="button"
            onClick={() => scrollTo({ top: 0 })}
            className="rounded-full bg-signal px-2.5 py-1 font-semibold text-on-signal text-xs"
          >
            {cards.length} waiting
          </button>
        )}
        <p role="status" className="flex items-center gap-1.5 text-muted text-sm">
          <span className={`size-2 rounded-full ${online ? "bg-accent" : "bg-signal"}`} />
          {online ? "Connected" : runs ? "Reconnecting" : "Connecting"}
        </p>
      </header>

      <main className="flex flex-1 flex-col gap-4 px-3 py-4">
        {!online && trouble && (
          <Notice tone="caution">
            <span className="font-medium">Errand is out of reach.</span> {trouble} This page keeps trying. If
            this phone was revoked, pair it again.
          </Notice>
        )}
        {state.forgetful && (
          <Notice tone="caution">
            This browser keeps no site data, so the pairing ends when you close the page.
          </Notice>
        )}
        {cards.map((waiting, place) => (
          <PhoneCard
            key={waiting.card.id}
            {...waiting}
            place={place}
            goal={runs?.find(({ id }) => id === waiting.card.runId)?.goal}
            online={online}
            ask={answer}
          />
        ))}
        {refused && !cards.some(({ card }) => card.id === refused.id) && (
          <Notice tone="caution" action={<Button onPress={() => setRefused(undefined)}>OK</Button>}>
            {refused.why}
          </Notice>
        )}
        {!runs && !trouble && <Loading>Reaching your computer…</Loading>}
        {runs?.length === 0 && cards.length === 0 && (
          <div className="my-auto">
            <Empty icon={CircleCheck} title="Nothing is waiting for you">
              Keep this page open, and cards and runs show here as they come.
            </Empty>
          </div>
        )}
        {runs && runs.length > 0 && <Runs runs={runs} online={online} ask={ask} />}
      </main>

      {runs && secure && <Composer online={online} ask={ask} />}
      {runs && !secure && (
        <footer className="flex gap-2.5 px-5 pt-2 pb-[max(1.25rem,env(safe-area-inset-bottom))] text-muted text-xs">
          <LockOpen size={14} className="mt-0.5 shrink-0" />
          This page came over plain HTTP, which can be altered on its way. So goals, rules, payments, logins
          and commands stay at the computer.
        </footer>
      )}
    </div>
  );
}
