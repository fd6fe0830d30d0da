import type { ReactNode } from "react";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Failure } from "./Notice";

interface Props {
  title: string;
  /** The verb on the button that does it. */
  action: string;
  tone?: "danger" | "primary";
  isPending?: boolean;
  error?: Error | null;
  onConfirm: () => void;
  onClose: () => void;
  /** What will happen. */
  children: ReactNode;
}

/** Asks before something that cannot be undone. Cancel has the focus, so that a stray Enter does no harm. */
export function Confirm({ title, action, tone = "danger", isPending, error, children, ...on }: Props) {
  return (
    <Dialog title={title} role="alertdialog" onClose={on.onClose}>
      <div className="text-muted">{children}</div>
      <Failure error={error ?? null} />
      <div className="mt-1 flex justify-end gap-2">
        <Button autoFocus onPress={on.onClose}>
          Cancel
        </Button>
        <Button tone={tone} isPending={isPending} onPress={on.onConfirm}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
