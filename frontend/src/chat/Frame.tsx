import { useQuery } from "@tanstack/react-query";
import { PanelLeft, SquarePen } from "lucide-react";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { Dialog, Modal, ModalOverlay } from "react-aria-components";
import { eventsQuery } from "../api/queries";
import { hasEnded, type Run } from "../api/types";
import { Button } from "../components/Button";
import { Figure, type Mood, moods } from "../components/Figure";
import { later } from "../components/later";
import { useOnCommand } from "../shell/commands";
import { Dotted } from "./Dotted";
import { moodOf } from "./timeline";
import type { Shown } from "./useShown";

const History = later(async () => (await import("./history/History")).History);

/** From this width on, there is room for the history beside a whole card. */
const roomyPx = 960;

function onResize(notify: () => void) {
  addEventListener("resize", notify);
  return () => removeEventListener("resize", notify);
}

/** What stands around a conversation: its title, and the history, which in a narrow window lies over it. */
export function Frame({ shown, onNew, children }: { shown: Shown; onNew: () => void; children: ReactNode }) {
  const roomy = useSyncExternalStore(onResize, () => innerWidth >= roomyPx);
  const [docked, setDocked] = useState(true);
  const [drawn, setDrawn] = useState(false);
  const [searching, setSearching] = useState(false);
  const open = roomy ? docked : drawn;
  const setOpen = roomy ? setDocked : setDrawn;
  useOnCommand("search", () => {
    setOpen(true);
    setSearching(true);
  });
  useOnCommand("new-conversation", () => setDrawn(false));

  const history = (
    <History
      current={shown.runs[0]?.conversation ?? shown.id}
      searching={searching}
      onSearching={() => setSearching(false)}
      onOpen={(id) => {
        setDrawn(false);
        if (id) shown.open(id);
        else onNew();
      }}
    />
  );
  const latest = shown.runs.findLast((run) => !hasEnded(run)) ?? shown.runs.at(-1);

  return (
    <div className="flex h-full">
      <h1 className="sr-only">Chat</h1>
      {roomy ? (
        docked && (
          <section aria-label="History" className="w-60 shrink-0 border-r bg-rail/50">
            {history}
          </section>
        )
      ) : (
        <ModalOverlay
          isOpen={drawn}
          isDismissable
          onOpenChange={setDrawn}
          className="fixed inset-0 z-20 bg-shade"
        >
          <Modal className="h-full w-76 border-r bg-canvas shadow-high">
            <Dialog aria-label="History" className="h-full outline-none">
              {history}
            </Dialog>
          </Modal>
        </ModalOverlay>
      )}
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="flex h-12 shrink-0 items-center gap-0.5 border-b pr-4 pl-2">
          <Button
            tone="quiet"
            size="square"
            icon={PanelLeft}
            aria-label={open ? "Hide the history" : "Show the history"}
            onPress={() => setOpen(!open)}
          />
          {!(roomy && docked) && (
            <Button
              tone="quiet"
              size="square"
              icon={SquarePen}
              aria-label="New conversation"
              onPress={onNew}
            />
          )}
          <p className="mr-4 ml-1.5 min-w-0 flex-1 truncate font-medium text-sm">
            <Dotted>{shown.id ? (shown.runs[0]?.goal ?? "") : "New conversation"}</Dotted>
          </p>
          {latest && <State run={latest} />}
        </div>
        {children}
      </div>
    </div>
  );
}

function State({ run }: { run: Run }) {
  const events = useQuery(eventsQuery(run)).data ?? [];
  const mood: Mood = moodOf(run, events);
  return (
    <div className="flex items-center gap-2">
      <span
        aria-hidden
        className={`text-xs ${mood === "waiting" ? "font-medium text-caution" : "text-muted"}`}
      >
        {moods[mood]}
      </span>
      <Figure mood={mood} size={26} />
    </div>
  );
}
