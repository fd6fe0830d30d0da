import { reveal } from "./Text";

/** Text or a record exactly as it is stored, in a box that scrolls. */
export function Raw({ label, value }: { label: string; value: unknown }) {
  return (
    <figure>
      <figcaption className="mb-1 text-muted text-xs">{label}</figcaption>
      <pre
        dir="ltr"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
        tabIndex={0}
        className="wrap-anywhere max-h-60 overflow-y-auto whitespace-pre-wrap rounded-lg bg-sunken px-3 py-2 font-mono text-xs leading-5"
      >
        {reveal(typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? ""))}
      </pre>
    </figure>
  );
}
