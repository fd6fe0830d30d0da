import { LoaderCircle } from "lucide-react";

export function Spinner() {
  return <LoaderCircle size={14} className="shrink-0 motion-safe:animate-spin" />;
}

export function Loading({ children }: { children: string }) {
  return (
    <p role="status" data-loading className="flex items-center justify-center gap-2 py-10 text-muted text-sm">
      <Spinner />
      {children}
    </p>
  );
}
