import { ArrowUp } from "lucide-react";
import { useState } from "react";
import { Button } from "react-aria-components";
import { Failure } from "../components/Notice";
import { Spinner } from "../components/Spinner";
import { type Ask, useAsking } from "./useAsking";

/** The box for a goal. What is written stays until the computer has taken it. */
export function Composer({ online, ask }: { online: boolean; ask: Ask }) {
  const [goal, setGoal] = useState("");
  const { pending, error, send } = useAsking((goal: string) => ask({ type: "goal", goal }));
  const sending = pending !== undefined;
  return (
    <footer className="sticky bottom-0 flex flex-col gap-2 border-t bg-canvas px-3 pt-3 pb-[max(0.75rem,env(safe-area-inset-bottom))]">
      <Failure error={error} />
      <div className="flex items-end gap-2">
        <textarea
          dir="auto"
          rows={1}
          aria-label="Goal"
          placeholder="What shall Errand do?"
          className="input field-sizing-content max-h-40 resize-none rounded-3xl px-4 py-2.5"
          readOnly={sending}
          value={goal}
          onChange={(event) => setGoal(event.target.value)}
        />
        <Button
          aria-label="Send"
          isDisabled={!online || !goal.trim() || sending}
          onPress={async () => (await send(goal)) && setGoal("")}
          className="grid size-11.5 shrink-0 place-items-center rounded-full bg-accent text-on-accent disabled:opacity-45"
        >
          {sending ? <Spinner /> : <ArrowUp size={20} />}
        </Button>
      </div>
    </footer>
  );
}
