import { useQuery } from "@tanstack/react-query";
import { Button } from "react-aria-components";
import { modelQuery } from "../api/queries";
import { Bar } from "../components/Bar";

/** How the download fares, in a corner, while the user is at another step. */
export function ModelProgress({ onShow }: { onShow: () => void }) {
  const setup = useQuery(modelQuery).data?.setup;
  if (!setup) return null;
  const failed = setup.phase === "failed";
  const share = setup.phase === "downloading" && setup.total > 0 ? setup.done / setup.total : undefined;
  return (
    <Button onPress={onShow} className="panel flex flex-col gap-2 p-2.5 text-left text-xs hover:border-edge">
      {failed ? (
        <span role="alert" className="font-medium text-danger">
          The model did not arrive. See why
        </span>
      ) : (
        <>
          <span className="flex w-full justify-between gap-2 font-medium tabular-nums">
            Getting the model{" "}
            <span className="text-muted">{share !== undefined && `${Math.floor(100 * share)}%`}</span>
          </span>
          <Bar share={share} />
        </>
      )}
    </Button>
  );
}
