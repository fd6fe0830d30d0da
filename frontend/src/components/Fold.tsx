import { ChevronRight } from "lucide-react";
import { type ReactNode, useId, useState } from "react";

interface Props {
  summary: ReactNode;
  /** Classes of the line that opens the fold. */
  className?: string;
  children: ReactNode;
}

/** Details behind one line. They are rendered only while open, since a step's can hold a whole page. */
export function Fold({ summary, className = "", children }: Props) {
  const [open, setOpen] = useState(false);
  const id = useId();
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        aria-controls={id}
        onClick={() => setOpen(!open)}
        className={`group/fold flex max-w-full items-start gap-2 rounded-md text-left text-sm ${className}`}
      >
        {summary}
        <ChevronRight
          size={13}
          className={`mt-1 shrink-0 text-muted opacity-50 group-hover/fold:opacity-100 motion-safe:transition ${open ? "rotate-90" : ""}`}
        />
      </button>
      <div id={id}>{open && children}</div>
    </div>
  );
}
