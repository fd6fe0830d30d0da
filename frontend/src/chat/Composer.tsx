import { ArrowUp } from "lucide-react";
import type { ReactNode, RefObject } from "react";
import { Button } from "../components/Button";
import { MessageBox } from "../components/MessageBox";

interface Props {
  ref: RefObject<HTMLTextAreaElement | null>;
  goal: string;
  ready: boolean;
  sending: boolean;
  chip: ReactNode;
  onChange: (goal: string) => void;
  onSend: () => void;
}

export function Composer({ ref, goal, ready, sending, chip, onChange, onSend }: Props) {
  return (
    <div className="rounded-2xl border border-edge bg-surface p-2.5 shadow-low has-[textarea:focus]:border-muted/70">
      <div className="px-1.5 pt-1 pb-3">
        <MessageBox
          ref={ref}
          label="Goal"
          placeholder="What should Errand do?"
          className="outline-none"
          value={goal}
          onChange={onChange}
          onSend={onSend}
        />
      </div>
      <div className="flex items-center justify-between gap-4">
        {chip}
        <Button
          tone="primary"
          size="square"
          icon={ArrowUp}
          aria-label="Start"
          isDisabled={!ready}
          isPending={sending}
          onPress={onSend}
        />
      </div>
    </div>
  );
}
