import { useEffect, useRef, useState } from "react";
import { body, http } from "../api/client";
import { comeForward } from "../api/native";
import { runsQuery } from "../api/queries";
import type { Demo } from "../api/types";
import { useCommand } from "../api/useCommand";
import { canSend } from "../components/MessageBox";
import { Failure } from "../components/Notice";
import { Composer } from "./Composer";
import { Conversation } from "./Conversation";
import { Readiness } from "./Readiness";
import { TabChip } from "./TabChip";
import { useWorkingTab } from "./useWorkingTab";
import { Welcome } from "./Welcome";

interface Props {
  /** Grows each time the user asks for Chat, which brings what needs them into view. */
  visits: number;
  onOpenSettings: () => void;
}

export function ChatView({ visits, onOpenSettings }: Props) {
  const [goal, setGoal] = useState("");
  const [started, setStarted] = useState(0);
  const box = useRef<HTMLTextAreaElement>(null);
  const working = useWorkingTab();
  const focusBox = () => box.current?.focus();
  useEffect(focusBox, []);

  const start = useCommand(async (text: string) => {
    const request = { goal: text.trim(), tabId: working.tab?.id, profile: working.profile?.id };
    await body(http.POST("/v1/runs", { body: request }));
    // Whatever was typed while the goal was on its way stays in the box.
    setGoal((now) => (now.startsWith(text) ? now.slice(text.length) : now));
    working.pick("last");
    setStarted((n) => n + 1);
  }, runsQuery);

  const ready = canSend(goal) && !working.opening;
  function send() {
    if (ready && !start.isPending) start.mutate(goal);
  }

  function tryDemo(demo: Demo) {
    working.open({ demo: demo.id }, () => {
      setGoal(demo.goal);
      comeForward();
      focusBox();
    });
  }

  return (
    <div className="flex h-full flex-col">
      <h1 className="sr-only">Chat</h1>
      <Conversation
        visits={visits}
        started={started}
        onStarted={() => setStarted((n) => n + 1)}
        onFocusLost={focusBox}
        empty={<Welcome opening={working.opening} onTry={tryDemo} />}
      />
      <div className="column flex flex-col gap-2 pb-5">
        <Readiness onOpenSettings={onOpenSettings} />
        <Failure error={working.error} />
        <Failure error={start.error} />
        <Composer
          ref={box}
          goal={goal}
          ready={ready}
          sending={start.isPending}
          onChange={(text) => {
            setGoal(text);
            if (start.isError) start.reset();
          }}
          onSend={send}
          chip={<TabChip working={working} onTry={tryDemo} />}
        />
      </div>
    </div>
  );
}
