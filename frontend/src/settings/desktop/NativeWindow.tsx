import { useEffect, useState } from "react";
import { type Farewell, hear } from "../../api/native";
import { later } from "../../components/later";
import { type Command, sendCommand } from "../../shell/commands";

const FarewellDialog = later(async () => (await import("./FarewellDialog")).FarewellDialog);

/** A question that came while the page was still on its way up. */
let early: Farewell | undefined;
const stopKeeping = hear<Farewell>("farewell", (farewell) => {
  early = farewell;
});

/** Obeys the native menu, and asks what the native window has to ask before it closes. */
export function NativeWindow() {
  const [farewell, setFarewell] = useState<Farewell>();
  useEffect(() => hear<Command>("command", sendCommand), []);
  useEffect(() => {
    stopKeeping();
    setFarewell(early);
    return hear<Farewell>("farewell", setFarewell);
  }, []);
  return farewell && <FarewellDialog farewell={farewell} onDone={() => setFarewell(undefined)} />;
}
