import { answerFarewell, type Farewell } from "../../api/native";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { count } from "../../components/format";

export function FarewellDialog({ farewell, onDone }: { farewell: Farewell; onDone: () => void }) {
  const { way, tray, runs, temporary } = farewell;
  const canStay = way === "close" && (tray || !temporary);
  const answer = (choice: "stay" | "quit" | "cancel") => () => {
    onDone();
    void answerFarewell(choice);
  };
  const underWay = `${count(runs, "errand is", "errands are")} under way`;
  return (
    <Dialog
      role="alertdialog"
      title={canStay && !tray ? "This desktop shows no tray" : underWay}
      onClose={answer("cancel")}
    >
      <p className="text-muted">
        {!canStay
          ? `Quitting stops ${runs === 1 ? "it" : "them"}. What was already sent stays sent.`
          : tray
            ? `Quitting stops ${runs === 1 ? "it" : "them"}. Errand can also go on in the tray.`
            : "Errand can keep running out of sight. Start it again to bring this window back."}
      </p>
      {canStay && !tray && (
        <p className="text-muted">
          {runs > 0
            ? `${underWay}. Quitting stops ${runs === 1 ? "it" : "them"}; closing again keeps Errand running.`
            : "Closing again quits. Settings can make it quit without asking."}
        </p>
      )}
      <div className="mt-1 flex justify-end gap-2">
        <Button tone="quiet" autoFocus={!canStay} onPress={answer("cancel")}>
          Cancel
        </Button>
        {canStay && (
          <Button tone={runs > 0 ? "primary" : "plain"} autoFocus={runs > 0} onPress={answer("stay")}>
            Keep running
          </Button>
        )}
        <Button tone={runs > 0 ? "danger" : "primary"} autoFocus={runs === 0} onPress={answer("quit")}>
          {runs > 0 ? "Stop and quit" : "Quit"}
        </Button>
      </div>
    </Dialog>
  );
}
