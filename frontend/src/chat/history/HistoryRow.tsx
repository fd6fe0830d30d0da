import { Trash2 } from "lucide-react";
import { Button, GridListItem } from "react-aria-components";
import { count } from "../../components/format";
import { Dotted, dotted } from "../Dotted";
import type { Summary } from "../queries";
import { statuses } from "../statuses";

const sources = { chat: "", schedule: "Scheduled", phone: "Phone", client: "MCP" };

/** The time of day for today, and else the date. */
function when(time: string): string {
  const date = new Date(time);
  const now = new Date();
  if (date.toDateString() === now.toDateString())
    return date.toLocaleTimeString(undefined, { timeStyle: "short" });
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}

/** The text from shortly before the first of the words, since a row shows only two lines. */
function around(text: string, words: string): string {
  const at = text.toLowerCase().indexOf(words.toLowerCase().split(/\s/)[0] ?? "");
  return at > 30 ? `…${text.slice(text.lastIndexOf(" ", at - 12) + 1)}` : text;
}

interface Props {
  summary: Summary;
  words: string;
  isOpen: boolean;
  onDelete: (summary: Summary) => void;
}

export function HistoryRow({ summary, words, isOpen, onDelete }: Props) {
  const { id, title, status, source, runs, time, match } = summary;
  const { name, Icon, ink } = statuses[status];
  const notes = [when(time), sources[source], runs > 1 && count(runs, "run")].filter(Boolean).join(" · ");
  const label = dotted(title.slice(0, 300));
  return (
    <GridListItem
      id={id}
      textValue={label}
      aria-label={`${label}. ${name}${isOpen ? ". Open" : ""}`}
      className={`group/row flex cursor-default select-none gap-2 rounded-lg px-2 py-1.5 -outline-offset-2 ${isOpen ? "bg-line/80" : "hover:bg-line/40"}`}
    >
      <Icon size={14} className={`mt-[3px] shrink-0 ${ink}`} />
      <div className="min-w-0 flex-1">
        <p className={`truncate text-sm ${isOpen ? "font-medium" : ""}`}>
          <Dotted>{title}</Dotted>
        </p>
        {match && (
          <p className="wrap-anywhere line-clamp-2 text-muted text-xs">
            <Dotted>{around(match, words)}</Dotted>
          </p>
        )}
        <p className="truncate text-muted text-xs">
          {status !== "done" && (
            <>
              <span className={status === "waiting" ? "font-medium text-caution" : ""}>{name}</span> ·{" "}
            </>
          )}
          {notes}
        </p>
      </div>
      <Button
        aria-label="Delete this conversation"
        onPress={() => onDelete(summary)}
        className="-mr-1 grid h-7 w-0 shrink-0 place-items-center self-center rounded-md text-muted opacity-0 -outline-offset-2 hover:text-danger group-hover/row:w-7 group-hover/row:opacity-100 group-data-focus-visible-within/row:w-7 group-data-focus-visible-within/row:opacity-100"
      >
        <Trash2 size={14} />
      </Button>
    </GridListItem>
  );
}
