import { useInfiniteQuery } from "@tanstack/react-query";
import { MessagesSquare, Search, SearchX, SquarePen, X } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { Button as AriaButton, GridList, Input, SearchField } from "react-aria-components";
import { body, http } from "../../api/client";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Confirm } from "../../components/Confirm";
import { Empty } from "../../components/Empty";
import { count } from "../../components/format";
import { Failure } from "../../components/Notice";
import { Loading } from "../../components/Spinner";
import { Dotted } from "../Dotted";
import { anyConversation, anyHistory, historyQuery, type Summary } from "../queries";
import { HistoryRow } from "./HistoryRow";

const typingMs = 150;
/** The most characters that the backend searches for. */
const maxWords = 200;

interface Props {
  current?: string;
  /** Set when the search box is to take the focus, until `onSearching` says that it has. */
  searching: boolean;
  onSearching: () => void;
  /** With no id, it is a new conversation. */
  onOpen: (id?: string) => void;
}

/** The conversations, the latest first. */
export function History({ current, searching, onSearching, onOpen }: Props) {
  const [typed, setTyped] = useState("");
  const [words, setWords] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setWords([...typed.trim()].slice(0, maxWords).join("")), typingMs);
    return () => clearTimeout(timer);
  }, [typed]);

  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!searching) return;
    box.current?.focus();
    box.current?.select();
    onSearching();
  }, [searching, onSearching]);

  const listing = useInfiniteQuery(historyQuery(words));
  // A conversation that moves up between two pages being read would be listed twice.
  const found = [...new Map(listing.data?.pages.flat().map((one) => [one.id, one])).values()];
  const [deleting, setDeleting] = useState<Summary>();

  const rows = useRef<HTMLDivElement>(null);
  function toRows(event: KeyboardEvent) {
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    rows.current?.querySelector<HTMLElement>("[role=row]")?.focus();
  }

  return (
    <div className="flex h-full flex-col">
      <div className="flex flex-col gap-2 p-2">
        <Button icon={SquarePen} onPress={() => onOpen()}>
          New conversation
        </Button>
        <SearchField
          aria-label="Search conversations"
          value={typed}
          onChange={setTyped}
          onSubmit={() =>
            found[0] && words === typed.trim() && !listing.isPlaceholderData && onOpen(found[0].id)
          }
          className="relative flex items-center"
        >
          <Search size={14} className="pointer-events-none absolute left-2.5 text-muted" />
          <Input
            ref={box}
            placeholder="Search"
            onKeyDown={toRows}
            className="h-8 w-full rounded-lg bg-line/60 px-8 text-sm -outline-offset-2 [&::-webkit-search-cancel-button]:hidden"
          />
          {typed && (
            <AriaButton className="absolute right-1 grid size-6 place-items-center rounded-md text-muted hover:text-ink">
              <X size={14} />
            </AriaButton>
          )}
        </SearchField>
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto px-2 pb-2">
        {listing.isPending && <Loading>Loading…</Loading>}
        <p role="status" className="sr-only">
          {words &&
            listing.isSuccess &&
            !listing.isPlaceholderData &&
            `${count(found.length, "conversation")} found`}
        </p>
        {listing.isSuccess &&
          found.length === 0 &&
          (words ? (
            <Empty icon={SearchX} title="Nothing found">
              No goal or result has all these words.
            </Empty>
          ) : (
            <Empty icon={MessagesSquare} title="Nothing yet">
              Your errands will be listed here.
            </Empty>
          ))}
        {found.length > 0 && (
          <GridList
            ref={rows}
            aria-label="Conversations"
            items={found}
            dependencies={[current, words]}
            onAction={(id) => onOpen(String(id))}
            className="flex flex-col gap-px"
          >
            {(one) => (
              <HistoryRow summary={one} words={words} isOpen={one.id === current} onDelete={setDeleting} />
            )}
          </GridList>
        )}
        {(listing.isLoadingError || listing.isFetchNextPageError) && (
          <Failure error={listing.error} retry={listing.refetch} />
        )}
        {listing.hasNextPage && (
          <Button tone="quiet" isPending={listing.isFetchingNextPage} onPress={() => listing.fetchNextPage()}>
            Show earlier ones
          </Button>
        )}
      </div>
      {deleting && <DeleteDialog summary={deleting} onClose={() => setDeleting(undefined)} />}
    </div>
  );
}

function DeleteDialog({ summary, onClose }: { summary: Summary; onClose: () => void }) {
  const remove = useCommand(
    () => body(http.DELETE("/ui/conversations/{id}", { params: { path: { id: summary.id } } })),
    anyHistory,
    anyConversation,
  );
  return (
    <Confirm
      title="Delete this conversation?"
      action="Delete"
      isPending={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate(undefined, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p className="wrap-anywhere mb-2 line-clamp-2 font-medium text-ink">
        <Dotted>{summary.title}</Dotted>
      </p>
      Its {count(summary.runs, "run is", "runs are")} erased, here and in Activity. What was sent to a site
      stays sent.
    </Confirm>
  );
}
