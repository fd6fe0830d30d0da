import { useEffect, useEffectEvent } from "react";

/** What the native menu, a shortcut or the palette can ask of the window, besides going to a place. */
export type Command = "new-conversation" | "search" | "stop" | "palette" | "shortcuts";

const bus = new EventTarget();

export function sendCommand(command: Command): void {
  bus.dispatchEvent(new Event(command));
}

export function useOnCommand(command: Command, obey: () => void): void {
  const onCommand = useEffectEvent(obey);
  useEffect(() => {
    const listener = () => onCommand();
    bus.addEventListener(command, listener);
    return () => bus.removeEventListener(command, listener);
  }, [command]);
}
