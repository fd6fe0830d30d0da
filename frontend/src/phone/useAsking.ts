import { useState } from "react";
import type { PhoneRequest } from "../api/types";

export type Ask = (request: PhoneRequest) => Promise<void>;

/** One request at a time, with what is on its way and why the last one failed. `send` says whether it worked. */
export function useAsking<Input>(perform: (input: Input) => Promise<void>) {
  const [pending, setPending] = useState<Input>();
  const [error, setError] = useState<Error | null>(null);
  async function send(input: Input): Promise<boolean> {
    setPending(() => input);
    setError(null);
    try {
      await perform(input);
      return true;
    } catch (failure) {
      setError(failure as Error);
      return false;
    } finally {
      setPending(undefined);
    }
  }
  return { pending, error, send };
}
