import { useQuery } from "@tanstack/react-query";
import { body, http } from "../../api/client";
import { useCommand } from "../../api/useCommand";
import { Failure } from "../../components/Notice";
import { SwitchRow } from "../../components/Switch";
import { desktopQuery } from "./queries";

export function StartAtLogin() {
  const { data, error, refetch } = useQuery(desktopQuery);
  const choose = useCommand(
    (on: boolean) => body(http.PUT("/ui/desktop/login", { body: { on } })),
    desktopQuery,
  );
  const barred = data?.login === "barred";
  return (
    <SwitchRow
      label="Start at login"
      about={
        barred
          ? "Not for this Errand: its data folder is temporary, or the system's login items cannot be read."
          : "Errand starts in the tray. Where there is no tray, its window opens."
      }
      isDisabled={!data || barred}
      isSelected={choose.isPending ? choose.variables : data?.login === "on"}
      onChange={choose.mutate}
    >
      {data ? <Failure error={choose.error} /> : <Failure error={error} retry={refetch} />}
    </SwitchRow>
  );
}
