import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { aboutQuery } from "../api/queries";
import { Button } from "../components/Button";
import { Copyable } from "../components/Copyable";
import { Kbd } from "../components/Kbd";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { Cell, Group, Row } from "../components/Rows";
import { sendCommand } from "../shell/commands";
import { goTo } from "../shell/place";
import { Checks } from "./Checks";
import { Questions } from "./Questions";
import { ReportDialog } from "./ReportDialog";

export function HelpView() {
  const about = useQuery(aboutQuery);
  const [reporting, setReporting] = useState(false);
  return (
    <Page title="Help" about="How Errand works, and what to do when it doesn’t.">
      <Questions />
      <Group title="When something is wrong">
        <Checks />
        <Row
          label="Problem report"
          about="Versions, switches and error codes, and nothing private. You read it first."
        >
          <Button onPress={() => setReporting(true)}>Save a problem report…</Button>
        </Row>
      </Group>
      <Group title="Getting around">
        <Row label="Keyboard shortcuts" about="Everything works without a mouse.">
          <Kbd keys="Mod+/" />
          <Button onPress={() => sendCommand("shortcuts")}>Show shortcuts</Button>
        </Row>
        <Row label="First run" about="Choose a model and a browser, and try a card on a demo site.">
          <Button onPress={() => goTo("welcome")}>Go through it again</Button>
        </Row>
      </Group>
      <Group title="This Errand">
        <Loaded query={about}>
          {({ version, home, temporary }) => (
            <>
              <Row label="Version">
                <span className="wrap-anywhere text-muted text-sm">{version}</span>
              </Row>
              <Cell>
                <div>
                  <p className="font-medium">Data folder</p>
                  <p className="text-muted text-sm">
                    {temporary
                      ? "It is temporary, and is erased when Errand quits."
                      : "Your runs, the trail and your settings are kept here."}
                  </p>
                </div>
                <Copyable what="the data folder’s path" text={home} />
              </Cell>
            </>
          )}
        </Loaded>
      </Group>
      {reporting && <ReportDialog onClose={() => setReporting(false)} />}
    </Page>
  );
}
