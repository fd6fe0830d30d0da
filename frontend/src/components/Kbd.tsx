export const onMac = () => /^Mac|^iP/.test(navigator.platform);

/** Keys that are pressed together, written as in "Mod+K". Mod is ⌘ on a Mac, and Ctrl elsewhere. */
export function Kbd({ keys }: { keys: string }) {
  return (
    <kbd dir="ltr" className="inline-flex shrink-0 gap-0.5 align-middle font-sans">
      {keys.split("+").map((key) => (
        <kbd
          key={key}
          className="min-w-5 rounded-[5px] border bg-sunken px-1 text-center font-medium font-sans text-[11px] text-muted leading-[18px]"
        >
          {key !== "Mod" ? key : onMac() ? "⌘" : "Ctrl"}
        </kbd>
      ))}
    </kbd>
  );
}
