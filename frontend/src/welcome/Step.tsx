import { type ReactNode, useEffect, useRef } from "react";

interface Props {
  title: string;
  about: string;
  /** Stands above the title. */
  figure?: ReactNode;
  children: ReactNode;
}

/** The words and contents of one step. Its title takes the focus, so that a screen reader starts there. */
export function Step({ title, about, figure, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <div className="mx-auto flex w-full max-w-[40rem] animate-arrive flex-col gap-4 px-7 pt-[clamp(1.5rem,35dvh-12rem,11rem)] pb-6">
      <div className="mb-1">
        {figure}
        <h1 ref={heading} tabIndex={-1} className="font-semibold text-2xl tracking-tight">
          {title}
        </h1>
        <p className="mt-1.5 text-pretty text-muted">{about}</p>
      </div>
      {children}
    </div>
  );
}
