import { useQuery } from "@tanstack/react-query";
import { aboutQuery } from "../api/queries";
import { Button } from "../components/Button";
import { Loaded } from "../components/Loaded";
import { Failure } from "../components/Notice";
import { Group, Row } from "../components/Rows";
import { Segments } from "../components/Segments";
import { Text } from "../components/Text";
import { sendCommand } from "../shell/commands";
import { lookQuery, themes, useChooseTheme } from "../shell/look";
import { openFirstRun } from "../shell/place";

export function Appearance() {
  const choose = useChooseTheme();
  return (
    <Loaded query={useQuery(lookQuery)}>
      {({ theme, firstRun }) => (
        <Group title="Window">
          <Row label="Theme" below={<Failure error={choose.error} />}>
            <Segments
              hideLabel
              label="Theme"
              value={choose.isPending ? choose.variables : theme}
              options={themes}
              onChange={choose.mutate}
            />
          </Row>
          <Row label="Keyboard shortcuts" about="Everything in Errand works by keyboard.">
            <Button onPress={() => sendCommand("shortcuts")}>Show the shortcuts</Button>
          </Row>
          <Row label="First run" about="The steps that set Errand up. Your settings stay as they are.">
            <Button onPress={openFirstRun}>
              {firstRun === "done" ? "Repeat the first run" : "Go on with it"}
            </Button>
          </Row>
        </Group>
      )}
    </Loaded>
  );
}

export function AboutErrand() {
  return (
    <Loaded query={useQuery(aboutQuery)}>
      {({ version, home, temporary }) => (
        <Group title="About">
          <Row label="Version" about={`Errand ${version}`} />
          <Row
            label={temporary ? "Data folder, erased on exit" : "Data folder"}
            about={<Text>{home}</Text>}
          />
        </Group>
      )}
    </Loaded>
  );
}
