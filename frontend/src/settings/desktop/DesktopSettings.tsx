import { useQuery } from "@tanstack/react-query";
import { body, http } from "../../api/client";
import type { components } from "../../api/schema.gen";
import { useCommand } from "../../api/useCommand";
import { Loaded } from "../../components/Loaded";
import { Failure } from "../../components/Notice";
import { Group, Row } from "../../components/Rows";
import { Segments } from "../../components/Segments";
import { desktopQuery } from "./queries";
import { StartAtLogin } from "./StartAtLogin";

type Desktop = components["schemas"]["Desktop"];

const trays: Record<Desktop["tray"], { label: string; about: string }> = {
  showing: {
    label: "Errand is in the tray",
    about: "Its menu answers short cards, pauses all errands, and quits.",
  },
  unseen: {
    label: "This desktop shows no tray",
    about: "Errand appears in one as soon as it starts. On GNOME, that takes the AppIndicator extension.",
  },
  off: {
    label: "The tray is not running",
    about: "It comes with Errand's own window. This page is served without one.",
  },
};

const closings: { value: Desktop["closing"]; name: string }[] = [
  { value: "stay", name: "Keep running" },
  { value: "quit", name: "Quit" },
];

function aboutClosing({ closing, tray }: Desktop): string {
  if (closing === "quit") return "Errand asks first if an errand is under way.";
  return tray === "unseen" ? "With no tray to stay in, Errand asks first." : "Errands go on in the tray.";
}

export function DesktopSettings() {
  const choose = useCommand(
    (closing: Desktop["closing"]) => body(http.PUT("/ui/desktop/closing", { body: { closing } })),
    desktopQuery,
  );
  return (
    <Loaded query={useQuery(desktopQuery)}>
      {(desktop) => (
        <Group title="Tray">
          <Row {...trays[desktop.tray]} />
          <Row
            label="When the window closes"
            about={aboutClosing(desktop)}
            below={<Failure error={choose.error} />}
          >
            <Segments
              hideLabel
              label="When the window closes"
              value={choose.isPending ? choose.variables : desktop.closing}
              options={closings}
              onChange={choose.mutate}
            />
          </Row>
          <StartAtLogin />
        </Group>
      )}
    </Loaded>
  );
}
