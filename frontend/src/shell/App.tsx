import { useQuery } from "@tanstack/react-query";
import { Unplug } from "lucide-react";
import { Activity as KeepAlive, Suspense, useState } from "react";
import { useChanges } from "../api/changes";
import { RequestError } from "../api/client";
import { cardsQuery } from "../api/queries";
import { ChatView } from "../chat/ChatView";
import { count } from "../components/format";
import { useInView } from "../settings/notices/useInView";
import { Boundary } from "./Boundary";
import { useTheme } from "./look";
import { goTo, usePlace, type View } from "./place";
import { Rail } from "./Rail";
import { laterViews } from "./views";

export function App() {
  const { view } = usePlace();
  const Later = laterViews[view];
  useTheme();
  useInView();
  const lost = useChanges();
  const waiting = useQuery(cardsQuery).data?.length ?? 0;
  const [chatVisits, setChatVisits] = useState(0);

  function open(next: View) {
    goTo(next);
    if (next === "chat") setChatVisits(chatVisits + 1);
  }

  return (
    <div className="flex h-dvh">
      <Rail view={view} waiting={waiting} onOpen={open} />
      <main className="flex min-w-0 flex-1 flex-col">
        {lost && <Unreachable error={lost} />}
        <p role="status" className="sr-only">
          {waiting > 0 && `${count(waiting, "card")} waiting in Chat`}
        </p>
        <div className="min-h-0 flex-1">
          <Boundary>
            {/* Chat keeps a half-written goal or reply while another view is open. */}
            <KeepAlive mode={view === "chat" ? "visible" : "hidden"}>
              <ChatView visits={chatVisits} onOpenSettings={() => goTo("settings", "model")} />
            </KeepAlive>
            <Suspense>{Later && <Later />}</Suspense>
          </Boundary>
        </div>
      </main>
    </div>
  );
}

function Unreachable({ error }: { error: Error }) {
  const signedOut = error instanceof RequestError && error.status === 401;
  return (
    <p
      role="alert"
      className="flex items-center justify-center gap-2 border-b bg-caution-soft px-4 py-2 text-sm"
    >
      <Unplug size={15} className="shrink-0 text-caution" />
      {error.message}
      {!signedOut && " Trying again…"}
    </p>
  );
}
