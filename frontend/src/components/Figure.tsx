import "./figure.css";

export const moods = {
  resting: "Resting",
  thinking: "Thinking",
  working: "Working",
  waiting: "Waiting for you",
  done: "Done",
};

export type Mood = keyof typeof moods;

/** Each mood has a shape of its own, so that neither colour nor motion is needed to tell it. */
const shapes = {
  resting: (
    <>
      <path d="M13.6 15.6H23.8A7.8 7.8 0 1 0 16.4 23.8" />
      <circle cx="22" cy="21.6" r="2.15" className="figure-dot" />
    </>
  ),
  thinking: (
    <>
      <circle cx="9" cy="16" r="2.4" className="figure-thought" />
      <circle cx="16" cy="16" r="2.4" className="figure-thought" />
      <circle cx="23" cy="16" r="2.4" className="figure-thought figure-dot" />
    </>
  ),
  working: (
    <g className="figure-trip">
      <path d="M16 23.8A7.8 7.8 0 1 1 22.4 11.5" />
      <circle cx="23.6" cy="17.8" r="2.4" className="figure-dot" />
    </g>
  ),
  waiting: (
    <>
      <path d="M11.6 12.4A4.4 4.4 0 1 1 18 16.2Q16 17.1 16 18.6" />
      <circle cx="16" cy="23.9" r="2" className="figure-dot" />
    </>
  ),
  done: (
    <>
      <path d="M8.2 16.8L13 21.6L19.8 14" pathLength="1" className="figure-tick" />
      <circle cx="23.6" cy="9.8" r="2.15" className="figure-dot" />
    </>
  ),
};

/** The app's icon as a small figure that shows what Errand is at. It moves only while Errand thinks or works. */
export function Figure({ mood, size = 24 }: { mood: Mood; size?: number }) {
  return (
    <svg
      role="img"
      aria-label={`Errand: ${moods[mood].toLowerCase()}`}
      data-mood={mood}
      viewBox="0 0 32 32"
      width={size}
      height={size}
      className="figure"
    >
      <rect width="32" height="32" rx="7.6" />
      {shapes[mood]}
    </svg>
  );
}
