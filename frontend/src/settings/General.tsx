import { useQuery } from "@tanstack/react-query";
import { aboutQuery } from "../api/queries";
import { Loaded } from "../components/Loaded";
import { Failure } from "../components/Notice";
import { Group, Row } from "../components/Rows";
import { Segments } from "../components/Segments";
import { Text } from "../components/Text";
import { lookQuery, themes, useChooseTheme } from "../shell/look";

export function Appearance() {
  const choose = useChooseTheme();
  return (
    <Loaded query={useQuery(lookQuery)}>
      {({ theme }) => (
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
