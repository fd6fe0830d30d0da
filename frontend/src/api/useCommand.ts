import { type QueryKey, useMutation, useQueryClient } from "@tanstack/react-query";

/**
 * A mutation that stays pending until the queries that it changes are current,
 * so that no control offers the same thing twice. They are read again after a
 * failure too, which often means that they were out of date.
 */
export function useCommand<Result, Input = void>(
  perform: (input: Input) => Promise<Result>,
  ...changed: { queryKey: QueryKey }[]
) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: perform,
    onSettled: () => Promise.all(changed.map(({ queryKey }) => client.invalidateQueries({ queryKey }))),
  });
}
