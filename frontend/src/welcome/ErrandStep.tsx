import { Loaded } from "../components/Loaded";
import { Failure } from "../components/Notice";
import { NoBrowser } from "./BrowserStep";
import { Choices } from "./Choices";
import { GetModel } from "./GetModel";
import { Step } from "./Step";
import type { FirstErrand } from "./useFirstErrand";

export function ErrandStep({
  errand: { about, model, browser, demo, pick, starting },
}: {
  errand: FirstErrand;
}) {
  return (
    <Step
      title="Your first errand"
      about="Pick one. Errand opens a practice site that lives on this computer, so nothing real is booked or bought."
    >
      {model.data && !model.data.ready && (
        <>
          <p className="-mb-2 font-medium text-sm">You can start once the model is here.</p>
          <GetModel model={model.data} />
        </>
      )}
      {model.isLoadingError && <Failure error={model.error} retry={model.refetch} />}
      {browser?.problem && <NoBrowser browser={browser} />}
      <Loaded query={about}>
        {({ demos }) => (
          <Choices
            label="Errand to try"
            value={demo?.id ?? ""}
            options={demos.map(({ id, name, goal }) => ({ value: id, name, about: `“${goal}”` }))}
            isDisabled={starting}
            onChange={pick}
          />
        )}
      </Loaded>
    </Step>
  );
}
