import { useMemo } from "react";
import { goTo, usePlace } from "../shell/place";

const facets = ["run", "site", "kind"] as const;

export type Filter = Partial<Record<(typeof facets)[number], string>>;

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // typed by hand, with a stray %
  }
}

/** The filter is kept in the address, as in `#activity/run/ID/kind/step`, so that Back and a reload find it. */
export function useFilter(): Filter {
  const { path } = usePlace();
  return useMemo(() => {
    const filter: Filter = {};
    for (let i = 0; i < path.length; i += 2) {
      const facet = facets.find((known) => known === path[i]);
      const value = path[i + 1];
      if (facet && value) filter[facet] = decoded(value);
    }
    return filter;
  }, [path]);
}

export function setFilter(filter: Filter): void {
  const path = facets.flatMap((facet) => (filter[facet] ? [facet, encodeURIComponent(filter[facet])] : []));
  goTo("activity", ...path);
}

export const narrows = (filter: Filter) => facets.some((facet) => filter[facet]);

export const filtersId = "activity-filters";

/** setFilter for a button that goes away with the old filter. The keyboard goes on from the filters. */
export function refilter(filter: Filter): void {
  document.getElementById(filtersId)?.focus();
  setFilter(filter);
}
