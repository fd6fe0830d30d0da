import type { ReactNode } from "react";
import { Section } from "./Page";

/** A titled panel of settings. Each child is a row: a Row, a SwitchRow, or anything in a Cell. */
export function Group({ title, about, children }: { title: string; about?: string; children: ReactNode }) {
  return (
    <Section title={title} about={about}>
      <div className="panel divide-y">{children}</div>
    </Section>
  );
}

/** A row of a Group that holds whatever it is given, one thing below the other. */
export function Cell({ children }: { children: ReactNode }) {
  return <div className="flex flex-col gap-3 px-4 py-3.5 empty:hidden">{children}</div>;
}

interface RowProps {
  label: ReactNode;
  about?: ReactNode;
  /** What goes under the line, such as a Failure. */
  below?: ReactNode;
  /** The control. It needs a name of its own, since the label is only text. */
  children?: ReactNode;
}

/** One setting: its words on the left, and its control on the right. */
export function Row({ label, about, below, children }: RowProps) {
  return (
    <Cell>
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <div className="min-w-0 flex-1 basis-40">
          <p className="font-medium">{label}</p>
          {about && <p className="text-muted text-sm">{about}</p>}
        </div>
        {children && <div className="flex max-w-full items-center gap-2">{children}</div>}
      </div>
      {below}
    </Cell>
  );
}
