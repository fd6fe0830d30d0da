import { StartAtLogin } from "../settings/desktop/StartAtLogin";
import { DesktopNotices } from "../settings/notices/DesktopNotices";
import { PairPhone } from "../settings/phone/Pairing";
import { Step } from "./Step";

export function ExtrasStep() {
  return (
    <Step
      title="A few extras"
      about="Errand works without any of these. They are in Settings too, for later."
    >
      <div className="panel divide-y">
        <StartAtLogin />
        <DesktopNotices />
        <PairPhone />
      </div>
    </Step>
  );
}
