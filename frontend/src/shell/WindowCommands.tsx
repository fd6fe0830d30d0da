import { useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { count } from "../components/format";
import { later } from "../components/later";
import { Failed } from "./Banners";
import { Boundary } from "./Boundary";
import { useBeforeCommand, useOnCommand } from "./commands";
import { useChooseTheme } from "./look";
import { Palette } from "./palette/Palette";
import { usePauseAll, useStopAll } from "./runs";
import { useShortcuts } from "./shortcuts";

const ShortcutSheet = later(async () => (await import("./ShortcutSheet")).ShortcutSheet);

/** Obeys the commands that belong to no view. */
export function WindowCommands() {
  const [open, setOpen] = useState<"palette" | "shortcuts">();
  const stop = useStopAll();
  const pause = usePauseAll();
  const theme = useChooseTheme();
  // All behind a dialog is inert, so it has to be gone before a command can move the focus.
  const close = () => flushSync(() => setOpen(undefined));

  useShortcuts();
  useBeforeCommand(() => open && close());
  useOnCommand("palette", () => flushSync(() => setOpen("palette")));
  useOnCommand("shortcuts", () => setOpen("shortcuts"));
  useOnCommand("stop", () => stop.isPending || stop.mutate());
  useEffect(() => {
    const leave = () => setOpen(undefined);
    window.addEventListener("hashchange", leave);
    return () => window.removeEventListener("hashchange", leave);
  }, []);

  return (
    <>
      <Failed command={stop} />
      <Failed command={pause} />
      <Failed command={theme} />
      <p role="status" className="sr-only">
        {stop.isSuccess && `Stopped ${count(stop.data, "run")}`}
      </p>
      <Boundary key={open}>
        {/* The palette is not loaded later, as keys typed in the meantime would land in the goal. */}
        {open === "palette" && <Palette onClose={close} onPause={pause.mutate} onTheme={theme.mutate} />}
        {open === "shortcuts" && <ShortcutSheet onClose={close} />}
      </Boundary>
    </>
  );
}
