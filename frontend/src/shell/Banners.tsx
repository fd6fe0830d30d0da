import { useQuery } from "@tanstack/react-query";
import { CircleAlert, CirclePause, Unplug } from "lucide-react";
import { useChanges } from "../api/changes";
import { RequestError } from "../api/client";
import { Button } from "../components/Button";
import { Banner } from "./Banner";
import { pauseQuery, usePauseAll } from "./runs";

/** Follows the backend's changes, and says when it is out of reach. */
export function Connection() {
  const lost = useChanges();
  if (!lost) return null;
  const signedOut = lost instanceof RequestError && lost.status === 401;
  return (
    <Banner role="alert" icon={Unplug}>
      {lost.message}
      {!signedOut && " Trying again…"}
    </Banner>
  );
}

export function Paused() {
  const paused = useQuery(pauseQuery).data?.paused;
  const pause = usePauseAll();
  if (!paused) return null;
  const goOn = (
    <Button size="small" isPending={pause.isPending} onPress={() => pause.mutate(false)}>
      Go on
    </Button>
  );
  return (
    <>
      <Banner icon={CirclePause} action={goOn}>
        <strong className="font-semibold">Paused.</strong> No run takes another step until you go on.
      </Banner>
      <Failed command={pause} />
    </>
  );
}

/** Why a command failed, where no view is there to say so. */
export function Failed({ command }: { command: { error: Error | null; reset: () => void } }) {
  if (!command.error) return null;
  const dismiss = (
    <Button size="small" onPress={command.reset}>
      Dismiss
    </Button>
  );
  return (
    <Banner role="alert" tone="danger" icon={CircleAlert} action={dismiss}>
      {command.error.message}
    </Banner>
  );
}
