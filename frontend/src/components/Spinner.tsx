import { LoaderCircle } from "lucide-react";

/** It turns in steps: each frame is drawn in software, on the processor that the model needs. */
export function Spinner() {
  return (
    <LoaderCircle
      size={14}
      className="shrink-0 motion-safe:animate-spin [animation-timing-function:steps(8)]!"
    />
  );
}

export function Loading({ children }: { children: string }) {
  return (
    <p role="status" data-loading className="flex items-center justify-center gap-2 py-10 text-muted text-sm">
      <Spinner />
      {children}
    </p>
  );
}
