import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Globe, MessageSquare, Shapes } from "lucide-react";
import { body, http, list } from "../api/client";
import type { TrailLine } from "../api/types";
import { Button } from "../components/Button";
import { hostOf } from "../components/format";
import { filtersId, narrows, refilter, setFilter, useFilter } from "./filter";
import { inOrder, kindOf, titleOf } from "./kinds";
import { type Option, Picker } from "./Picker";
import { shortTime } from "./rows";

const slowly = { restMs: 2000 };

const runOption = (line: TrailLine): Option => ({
  id: line.run,
  name: titleOf(line),
  note: shortTime(line.time),
});

const kindOption = (id: string): Option => ({ id, name: kindOf(id).name, note: kindOf(id).about });

function useRuns(find: string) {
  const { site } = useFilter();
  return useQuery({
    queryKey: ["activity-runs", site, find],
    queryFn: ({ signal }) =>
      list(http.GET("/ui/activity/runs", { params: { query: { site, find } }, signal })),
    select: (lines) => lines.map(runOption),
    placeholderData: keepPreviousData,
    gcTime: 0, // a deleted run's goal must not linger
    meta: slowly,
  });
}

function useSites(find: string) {
  const { run } = useFilter();
  // A pasted address, or a host below a site, finds that site.
  const typed = hostOf(find.trim()).toLowerCase();
  return useQuery({
    queryKey: ["activity-sites", run],
    queryFn: () => list(http.GET("/ui/activity/sites", { params: { query: { run } } })),
    select: (sites) =>
      sites
        .filter((site) => site.includes(typed) || typed.endsWith(`.${site}`))
        .map((id) => ({ id, name: id })),
    gcTime: 0,
    meta: slowly,
  });
}

function useKinds(find: string) {
  const { run } = useFilter();
  const typed = find.trim().toLowerCase();
  return useQuery({
    queryKey: ["activity-kinds", run],
    queryFn: () => list(http.GET("/ui/activity/kinds", { params: { query: { run } } })),
    select: (kinds) =>
      inOrder(kinds)
        .map(kindOption)
        .filter(({ name }) => name.toLowerCase().includes(typed)),
    meta: slowly,
  });
}

/** What to call the run that the address names. */
function useRunName(run?: string): string {
  const { data } = useQuery({
    queryKey: ["activity-goal", run],
    queryFn: () => body(http.GET("/ui/activity", { params: { query: { run, kind: "run", limit: 1 } } })),
    enabled: Boolean(run),
    gcTime: 0,
    meta: slowly,
  });
  const goal = data?.lines[0];
  if (!goal) return data ? "Unknown run" : "One run";
  return goal.erased ? "Deleted run" : titleOf(goal);
}

export function Filters() {
  const filter = useFilter();
  const { run, site, kind } = filter;
  const runName = useRunName(run);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot shrink, and this is no form
    <div
      id={filtersId}
      role="group"
      aria-label="Filters"
      tabIndex={-1}
      className="flex items-center gap-2 outline-none"
    >
      <Picker
        label="Run"
        icon={MessageSquare}
        chosen={run ? { id: run, name: runName } : undefined}
        useOptions={useRuns}
        onChange={(id) => setFilter({ ...filter, run: id })}
      />
      <Picker
        label="Site"
        icon={Globe}
        chosen={site ? { id: site, name: site } : undefined}
        useOptions={useSites}
        onChange={(id) => setFilter({ ...filter, site: id })}
      />
      <Picker
        label="Kind"
        icon={Shapes}
        chosen={kind ? kindOption(kind) : undefined}
        useOptions={useKinds}
        onChange={(id) => setFilter({ ...filter, kind: id })}
      />
      {narrows(filter) && (
        <Button tone="quiet" onPress={() => refilter({})}>
          Clear
        </Button>
      )}
    </div>
  );
}
