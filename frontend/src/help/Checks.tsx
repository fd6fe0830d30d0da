import { useMutation } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import { http, list } from "../api/client";
import type { Check } from "../api/types";
import { Button } from "../components/Button";
import { count } from "../components/format";
import { Failure } from "../components/Notice";
import { Row } from "../components/Rows";
import { Sentence, Text } from "../components/Text";

const grades = {
  fail: { Icon: CircleAlert, ink: "text-danger", name: "Broken" },
  warn: { Icon: TriangleAlert, ink: "text-caution", name: "Limited" },
  ok: { Icon: CircleCheck, ink: "text-accent", name: "Fine" },
};

function verdict(checks: Check[]): string {
  const graded = (health: Check["health"]) => checks.filter((check) => check.health === health).length;
  if (graded("fail")) return `Errands cannot run yet: ${count(graded("fail"), "thing")} to mend.`;
  return graded("warn")
    ? `Errands can run. ${count(graded("warn"), "thing")} could be better.`
    : "All is well.";
}

/** The doctor's checks. They start browsers, so they are a mutation, which no change in the backend repeats. */
export function Checks() {
  const doctor = useMutation({ mutationFn: () => list(http.GET("/ui/doctor")) });
  const said = doctor.data
    ? verdict(doctor.data)
    : doctor.isPending
      ? "Starting each browser, and asking the model. This can take a minute…"
      : "Tries the browsers, the model, the keychain and the tray.";
  const found = doctor.data && (
    <ul aria-label="Checks" className="flex flex-col gap-2.5 text-sm">
      {Object.keys(grades)
        .flatMap((health) => doctor.data.filter((check) => check.health === health))
        .map((check) => (
          <Finding key={`${check.name} ${check.fix}`} check={check} />
        ))}
    </ul>
  );
  return (
    <Row
      label="Check this computer"
      about={<span role="status">{said}</span>}
      below={found || <Failure error={doctor.error} />}
    >
      <Button isPending={doctor.isPending} onPress={() => doctor.mutate()}>
        {doctor.data ? "Check again" : "Run checks"}
      </Button>
    </Row>
  );
}

function Finding({ check: { name, health, detail, fix } }: { check: Check }) {
  const { Icon, ink, name: grade } = grades[health];
  return (
    <li className="flex gap-2.5">
      <Icon size={16} role="img" aria-label={grade} className={`mt-0.5 shrink-0 ${ink}`} />
      <div className="min-w-0">
        <p>
          <span className="mr-1 font-medium">
            <Text>{name}</Text>
          </span>{" "}
          <span className="text-muted">
            <Text>{detail}</Text>
          </span>
        </p>
        {fix && (
          <p>
            <Sentence>{fix}</Sentence>
          </p>
        )}
      </div>
    </li>
  );
}
