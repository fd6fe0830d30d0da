import { useEffect, useState } from "react";

export function timeLeft(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds <= 0) return "Expiring";
  if (seconds < 60) return `Expires in ${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 120 ? `Expires in ${minutes} min` : `Expires in ${Math.round(minutes / 60)} h`;
}

/** Counts down for show. The backend alone decides when a card has expired. */
export function Expiry({ at }: { at: string }) {
  const [left, setLeft] = useState(() => Date.parse(at) - Date.now());
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    // Only the last minute is told in seconds, so until then the window can sleep.
    const tick = () => {
      const now = Date.parse(at) - Date.now();
      setLeft(now);
      if (now > 0) timer = setTimeout(tick, Math.min(Math.max(now - 60_000, 1000), 30_000));
    };
    tick();
    return () => clearTimeout(timer);
  }, [at]);

  return (
    <span role="timer" className={`tabular-nums ${left < 60_000 ? "text-caution" : "text-muted"}`}>
      {timeLeft(left)}
    </span>
  );
}
