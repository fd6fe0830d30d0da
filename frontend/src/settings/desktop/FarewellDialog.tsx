import { answerFarewell, type Farewell } from "../../api/native";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { count } from "../../components/format";

export function FarewellDialog({ farewell, onDone }: { farewell: Farewell; onDone: () => void }) {
  const { way, tray, runs, fetching, temporary } = farewell;
  const canStay = way === "close" && (tray || !temporary);
  const answer = (choice: "stay" | "quit" | "cancel") => () => {
    onDone();
    void answerFarewell(choice);
  };
  const busy = runs > 0 || fetching;
  const underWay =
    runs > 0 ? `${count(runs, "errand is", "errands are")} under way` : "A model is being downloaded";
  const it = runs > 1 ? "them" : "it";
  return (
    <Dialog
      role="alertdialog"
      title={canStay && !tray ? "This desktop shows no tray" : underWay}
      onClose={answer("cancel")}
    >
      <p className="text-muted">
        {!canStay
          ? `Quitting stops ${it}. ${runs > 0 ? "What was already sent stays sent." : "You can resume it later."}`
          : tray
            ? `Quitting stops ${it}. Errand can also go on in the tray.`
            : "Errand can keep running out of sight. Start it again to bring this window back."}
      </p>
      {canStay && !tray && (
        <p className="text-muted">
          {busy
            ? `${underWay}. Quitting stops ${it}; closing again keeps Errand running.`
            : "Closing again quits. Settings can make it quit without asking."}
        </p>
      )}
      <div className="mt-1 flex justify-end gap-2">
        <Button tone="quiet" autoFocus={!canStay} onPress={answer("cancel")}>
          Cancel
        </Button>
        {canStay && (
          <Button tone={busy ? "primary" : "plain"} autoFocus={busy} onPress={answer("stay")}>
            Keep running
          </Button>
        )}
        <Button tone={busy ? "danger" : "primary"} autoFocus={!busy} onPress={answer("quit")}>
          {busy ? "Stop and quit" : "Quit"}
        </Button>
      </div>
    </Dialog>
  );
}
