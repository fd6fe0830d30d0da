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
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    setNow(Date.now());
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);

  const left = Date.parse(at) - now;
  return (
    <p
      role="timer"
      className={`flex-1 text-xs tabular-nums ${left < 60_000 ? "text-caution" : "text-muted"}`}
    >
      {timeLeft(left)}
    </p>
  );
}
