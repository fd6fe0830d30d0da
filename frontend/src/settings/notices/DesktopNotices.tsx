import { useQuery } from "@tanstack/react-query";
import { BellRing } from "lucide-react";
import { body, http } from "../../api/client";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Failure } from "../../components/Notice";
import { Cell } from "../../components/Rows";
import { SwitchRow } from "../../components/Switch";
import { Outcome } from "./Outcome";
import { type NoticeSettings, noticesQuery, useChoices } from "./queries";

/** The main switch as a row of a Group. It loads its own data, for the first run. */
export function DesktopNotices() {
  const { data, error, refetch } = useQuery(noticesQuery);
  if (data) return <DesktopRow settings={data} />;
  return (
    <Cell>
      <Failure error={error} retry={refetch} />
    </Cell>
  );
}

function DesktopRow({ settings }: { settings: NoticeSettings }) {
  const { choices, change, error } = useChoices(settings.choices);
  const test = useCommand(() => body(http.POST("/ui/notices/test")), noticesQuery);
  const { shown } = settings;
  return (
    <SwitchRow
      label="Show notices on this computer"
      about="Only while Errand’s window is closed, minimised or behind another."
      isSelected={choices.desktop}
      onChange={(desktop) => change({ desktop })}
    >
      <Failure error={error ?? test.error} />
      {choices.desktop && (
        <>
          <div>
            <Button icon={BellRing} isPending={test.isPending} onPress={() => test.mutate()}>
              Send a test notice
            </Button>
          </div>
          {!test.isPending && (test.data || shown?.problem) && (
            <Outcome of={shown} good="Sent. If you saw nothing, check your system’s Do Not Disturb." />
          )}
        </>
      )}
    </SwitchRow>
  );
}
