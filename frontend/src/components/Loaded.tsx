import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Failure } from "./Notice";
import { Loading } from "./Spinner";

interface Props<T> {
  query: UseQueryResult<T>;
  /** What is said while there is nothing to show yet. */
  loading?: string;
  children: (data: T) => ReactNode;
}

/** A query's three states. What was once read stays in view when reading it again fails. */
export function Loaded<T>({ query, loading = "Loading…", children }: Props<T>) {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <Failure error={query.error} retry={query.refetch} />;
  return <Loading>{loading}</Loading>;
}
