import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  /** What would be here, or how to get it. */
  children?: ReactNode;
}

/** Stands where a list has nothing in it. */
export function Empty({ icon: Icon, title, action, children }: Props) {
  return (
    <div className="flex flex-col items-center px-6 py-9 text-center">
      <span className="mb-3 grid size-10 place-items-center rounded-xl bg-sunken text-muted">
        <Icon size={18} strokeWidth={1.75} />
      </span>
      <p className="font-medium">{title}</p>
      {children && <p className="mt-0.5 max-w-sm text-balance text-muted text-sm">{children}</p>}
      {action && <div className="mt-4">{action}</div>}
    </div>
  );
}
