import { useMutation } from "@tanstack/react-query";
import { Download, ScrollText, SearchX, ShieldCheck, X } from "lucide-react";
import { body, http } from "../api/client";
import { fileDialog, isNative } from "../api/native";
import type { TrailReport } from "../api/types";
import { Button, buttonClass } from "../components/Button";
import { Empty } from "../components/Empty";
import { count } from "../components/format";
import { Failure, Notice } from "../components/Notice";
import { Loading } from "../components/Spinner";
import { Sentence, Text } from "../components/Text";
import { EntryList } from "./EntryList";
import { Filters } from "./Filters";
import { type Filter, narrows, refilter, useFilter } from "./filter";
import { useLines } from "./useLines";
import { Vault } from "./Vault";

export function ActivityView() {
  const filter = useFilter();
  const verify = useMutation({ mutationFn: () => body(http.POST("/ui/trail/verify")) });
  const save = useMutation({ mutationFn: () => fileDialog("save-trail") });

  const actions = (
    <>
      <Button icon={ShieldCheck} isPending={verify.isPending} onPress={() => verify.mutate()}>
        Verify
      </Button>
      {isNative() ? (
        <Button icon={Download} isPending={save.isPending} onPress={() => save.mutate()}>
          Export
        </Button>
      ) : (
        <a href="ui/trail/export" download="errand-trail.jsonl" className={buttonClass()}>
          <Download size={14} />
          Export
        </a>
      )}
    </>
  );

  // The list scrolls by itself, so that the filters stay in reach. In a very low window the page does too.
  return (
    <div className="relative h-full overflow-y-auto">
      <div className="column flex h-full min-h-[30rem] flex-col gap-4 pt-7 pb-5">
        <div className="flex items-start justify-between gap-6">
          <div>
            <h1 className="font-semibold text-xl tracking-tight">Activity</h1>
            <p className="mt-0.5 text-muted text-sm">All that Errand did, kept so that a change shows.</p>
          </div>
          <div className="flex gap-2">{actions}</div>
        </div>
        <div className="flex flex-col gap-2 empty:hidden">
          <Failure error={verify.error} />
          <Failure error={save.error} />
          {verify.data && <Report report={verify.data} onClose={verify.reset} />}
          {save.data && (
            <Notice tone="good" action={<Close onPress={save.reset} />}>
              Saved to <Text>{save.data}</Text>
            </Notice>
          )}
        </div>
        <Filters />
        <div className="flex min-h-32 flex-1 flex-col gap-2">
          <Entries key={JSON.stringify(filter)} filter={filter} />
        </div>
        <Vault />
      </div>
    </div>
  );
}

function Entries({ filter }: { filter: Filter }) {
  const { lines, error, retry, earlier } = useLines(filter);
  if (!lines) return error ? <Failure error={error} retry={retry} /> : <Loading>Loading the trail…</Loading>;
  if (lines.length > 0) return <EntryList lines={lines} earlier={earlier} />;
  if (!narrows(filter)) {
    return (
      <Empty icon={ScrollText} title="Nothing has happened yet">
        Every goal, step, card and answer will be recorded here.
      </Empty>
    );
  }
  return (
    <Empty
      icon={SearchX}
      title="No entry matches"
      action={<Button onPress={() => refilter({})}>Show all entries</Button>}
    >
      Nothing in the trail fits these filters.
    </Empty>
  );
}

function Close({ onPress }: { onPress: () => void }) {
  return <Button tone="quiet" size="small" icon={X} aria-label="Dismiss" onPress={onPress} />;
}

function Report({ report, onClose }: { report: TrailReport; onClose: () => void }) {
  return (
    <Notice tone={report.ok ? "good" : "danger"} action={<Close onPress={onClose} />}>
      <p className="font-medium">
        {report.ok
          ? `The trail is intact: ${count(report.entries, "entry", "entries")} checked.`
          : "The trail is broken."}
      </p>
      {[report.problem, ...(report.notes ?? [])].filter(Boolean).map((line) => (
        <p key={line}>
          <Sentence>{line}</Sentence>
        </p>
      ))}
    </Notice>
  );
}
