import { type ReactNode, type Ref, useId } from "react";

interface PageProps {
  title: string;
  about: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of a view that scrolls as a whole. */
export function Page({ title, about, actions, children }: PageProps) {
  return (
    <div className="relative h-full overflow-y-auto">
      <div className="column flex flex-col gap-7 pt-7 pb-10">
        <div className="flex items-start justify-between gap-6">
          <div>
            <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
            <p className="mt-0.5 text-muted text-sm">{about}</p>
          </div>
          <div className="flex gap-2">{actions}</div>
        </div>
        {children}
      </div>
    </div>
  );
}

interface SectionProps {
  title: string;
  about?: string;
  /** For a section that moves the focus to its heading. */
  heading?: Ref<HTMLHeadingElement>;
  children: ReactNode;
}

export function Section({ title, about, heading, children }: SectionProps) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="flex flex-col gap-2">
      <div>
        <h2 id={id} ref={heading} tabIndex={heading ? -1 : undefined} className="font-semibold">
          {title}
        </h2>
        {about && <p className="text-muted text-sm">{about}</p>}
      </div>
      {children}
    </section>
  );
}
