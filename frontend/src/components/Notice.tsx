import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { Sentence } from "./Text";

const tones = {
  good: { Icon: CircleCheck, fill: "bg-accent-soft", ink: "text-accent" },
  caution: { Icon: TriangleAlert, fill: "bg-caution-soft", ink: "text-caution" },
  danger: { Icon: CircleAlert, fill: "bg-danger-soft", ink: "text-danger" },
};

interface Props {
  tone: keyof typeof tones;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone, action, children }: Props) {
  const { Icon, fill, ink } = tones[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={`flex items-start gap-2.5 rounded-lg px-3 py-2.5 text-sm ${fill}`}
    >
      <Icon size={16} className={`mt-0.5 shrink-0 ${ink}`} />
      <div className="min-w-0 flex-1">{children}</div>
      {action && <div className="-my-1">{action}</div>}
    </div>
  );
}

/** Shows an error's own sentence, or nothing when there is no error. */
export function Failure({ error, retry }: { error: Error | null; retry?: () => unknown }) {
  if (!error) return null;
  const action = retry && (
    <Button size="small" onPress={() => retry()}>
      Try again
    </Button>
  );
  return (
    <Notice tone="danger" action={action}>
      <Sentence>{error.message}</Sentence>
    </Notice>
  );
}
