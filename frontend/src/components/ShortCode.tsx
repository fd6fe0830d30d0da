/** The six digits that a phone and the computer both show while they pair. */
export function ShortCode({ code }: { code: string }) {
  return (
    <p
      data-short-code
      dir="ltr"
      className="rounded-2xl bg-sunken px-6 py-4 text-center font-semibold text-4xl tabular-nums tracking-widest"
    >
      {code.slice(0, 3)} {code.slice(3)}
    </p>
  );
}
