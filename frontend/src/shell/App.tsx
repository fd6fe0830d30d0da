import { useQuery } from "@tanstack/react-query";
import { Activity as KeepAlive, useState } from "react";
import { cardsQuery } from "../api/queries";
import { ChatView } from "../chat/ChatView";
import { count } from "../components/format";
import { NativeWindow } from "../settings/desktop/NativeWindow";
import { useReportInView } from "../settings/notices/useReportInView";
import { Intake } from "../space/Intake";
import { Arrival } from "./Arrival";
import { Connection, Paused } from "./Banners";
import { Boundary } from "./Boundary";
import { useOnCommand } from "./commands";
import { useTheme } from "./look";
import { goTo, usePlace } from "./place";
import { Rail } from "./Rail";
import { laterViews } from "./views";
import { WindowCommands } from "./WindowCommands";

export function App() {
  const { view } = usePlace();
  const Later = laterViews[view];
  useTheme();
  useReportInView();
  const waiting = useQuery(cardsQuery).data?.length ?? 0;
  const [chatVisits, setChatVisits] = useState(0);

  useOnCommand("chat", () => {
    goTo("chat");
    setChatVisits(chatVisits + 1);
  });

  return (
    <div className="flex h-dvh">
      {view !== "welcome" && <Rail view={view} waiting={waiting} />}
      <main className="flex min-w-0 flex-1 flex-col">
        <Connection />
        <Paused />
        <WindowCommands />
        <Intake />
        <NativeWindow />
        <p role="status" className="sr-only">
          {waiting > 0 && `${count(waiting, "card")} waiting in Chat`}
        </p>
        <div className="min-h-0 flex-1">
          {/* Chat keeps a half-written goal or reply while another view is open. */}
          <KeepAlive mode={view === "chat" ? "visible" : "hidden"}>
            <Boundary>
              <ChatView visits={chatVisits} onOpenSettings={() => goTo("settings", "model")} />
            </Boundary>
          </KeepAlive>
          {Later && (
            <Arrival key={view}>
              <Boundary>
                <Later />
              </Boundary>
            </Arrival>
          )}
        </div>
      </main>
    </div>
  );
}
