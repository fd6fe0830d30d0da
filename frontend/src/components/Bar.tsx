/** The picture of progress, from 0 to 1. With no share, the end is not known. */
export function Bar({ share }: { share?: number }) {
  return (
    <span className="block h-1.5 w-full overflow-hidden rounded-full bg-line">
      <span
        className={`block h-full rounded-full ${share === undefined ? "animate-pulse bg-accent/40" : "bg-accent transition-[width]"}`}
        style={{ width: `${100 * (share ?? 1)}%` }}
      />
    </span>
  );
}
