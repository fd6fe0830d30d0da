import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: ReactNode;
  children: ReactNode;
}

/** One thing to know, behind an icon. */
export function Point({ icon: Icon, title, children }: Props) {
  return (
    <div className="flex items-start gap-3.5">
      <span className="mt-0.5 grid size-9 shrink-0 place-items-center rounded-xl bg-accent-soft text-accent">
        <Icon size={18} strokeWidth={1.75} />
      </span>
      <div className="min-w-0">
        <p className="font-medium">{title}</p>
        <p className="text-pretty text-muted text-sm">{children}</p>
      </div>
    </div>
  );
}
