import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { http, list, RequestError } from "../api/client";
import { cardsQuery } from "../api/queries";
import type { Run } from "../api/types";
import { goTo, usePlace } from "../shell/place";
import { conversationQuery } from "./queries";

const none: Run[] = [];

/**
 * The conversation in view, and the cards that wait in others. With no id, it
 * is a new one. `idle` says that nothing is typed, so the window may go to a card.
 */
export function useShown(idle: boolean, visits: number) {
  const { view, path } = usePlace();
  const named = view === "chat" && (path[0] === "run" || path[0] === "conversation") ? path[1] : undefined;
  // A bare #chat comes back to the conversation that was left.
  const [kept, setKept] = useState(named);
  if (named && named !== kept) setKept(named);
  const id = named || kept;

  function open(next?: string) {
    setKept(next);
    // A goal may start after the user has gone on to another view.
    if (/^(#chat|$)/.test(location.hash)) goTo("chat", ...(next ? ["conversation", next] : []));
  }

  const listing = useQuery({ ...conversationQuery(id ?? ""), enabled: !!id });
  const runs = listing.data ?? none;
  const cards = useQuery(cardsQuery).data;
  const waiting = cards ?? [];
  const elsewhere = waiting.filter(({ runId }) => runId !== id && !runs.some((run) => run.id === runId));

  // The run that named the conversation may be deleted, or all of it.
  const gone = listing.error instanceof RequestError && listing.error.status === 404 && runs.length > 0;
  const leave = useEffectEvent(() => open(runs[0]?.conversation === id ? undefined : runs[0]?.conversation));
  useEffect(() => {
    if (gone) leave();
  }, [gone]);

  // Each card draws the window once, or New conversation would lead straight back to it.
  const seen = useRef<Set<string>>(undefined);
  const onCards = useEffectEvent(() => {
    const fresh = waiting.find((card) => !seen.current?.has(card.id));
    if (fresh && !id && (idle || !seen.current)) open(fresh.runId);
    seen.current = new Set(waiting.map((card) => card.id));
  });
  useEffect(() => {
    if (cards) onCards();
  }, [cards]);

  const visited = useRef(visits);
  const onVisit = useEffectEvent(() => {
    if (elsewhere[0] && elsewhere.length === waiting.length) open(elsewhere[0].runId);
  });
  useEffect(() => {
    if (visits !== visited.current) onVisit();
    visited.current = visits;
  }, [visits]);

  // A window that opens during a run shows it, but not a client's, which may be an idle connection.
  const opened = useRef(false);
  const onUnderWay = useEffectEvent((conversation: string) => !id && idle && open(conversation));
  useEffect(() => {
    if (opened.current) return;
    opened.current = true;
    list(http.GET("/ui/conversations", { params: { query: { limit: 1 } } })).then(
      ([last]) =>
        last &&
        last.source !== "client" &&
        ["running", "waiting"].includes(last.status) &&
        onUnderWay(last.id),
      () => {}, // The history says why it cannot be read.
    );
  }, []);

  return {
    id,
    /** The run that the address asks to see. */
    wanted: path[0] === "run" ? named : undefined,
    listing,
    runs,
    elsewhere: listing.isLoading ? [] : elsewhere,
    open,
  };
}

export type Shown = ReturnType<typeof useShown>;
