import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { browserQuery, choicesQuery, modelQuery } from "../api/queries";
import type { ModelStatus } from "../api/types";
import { Button } from "../components/Button";
import { OfferRow } from "../components/model/OfferRow";
import { PickFile } from "../components/model/PickFile";
import { isUnderWay, SetupProgress } from "../components/model/SetupProgress";
import { Notice } from "../components/Notice";
import { Sentence } from "../components/Text";

/** What is missing before a goal can be run, if anything, and the way to get it. */
export function Readiness({ onOpenSettings }: { onOpenSettings: () => void }) {
  const model = useQuery(modelQuery).data;
  const browser = useQuery(browserQuery);
  return (
    <>
      {browser.data?.problem && browser.data.profiles.length === 0 && (
        <Notice
          tone="caution"
          action={
            <Button size="small" onPress={() => browser.refetch()}>
              Look again
            </Button>
          }
        >
          <Sentence>{browser.data.problem}</Sentence>
        </Notice>
      )}
      {model && !model.ready && <NoModel model={model} onOpenSettings={onOpenSettings} />}
    </>
  );
}

function NoModel({ model, onOpenSettings }: { model: ModelStatus; onOpenSettings: () => void }) {
  const { offers, setup } = model;
  const [ownFile, setOwnFile] = useState(false);
  const planner = useQuery(choicesQuery).data?.planner;
  const chosen = planner?.kind || planner?.baseUrl || planner?.model || model.file;
  const offer =
    offers.find(({ id }) => id === setup?.offerId) ??
    offers.find(({ haveBytes, downloaded }) => haveBytes > 0 && !downloaded) ??
    offers.find(({ recommended }) => recommended) ??
    offers[0];

  return (
    <section aria-label="Model setup" className="panel flex flex-col gap-3 p-4">
      <div>
        <h2 className="font-semibold">Errand needs a model</h2>
        <p className="text-muted text-sm">
          {chosen && !isUnderWay(setup) ? (
            <Sentence>{model.problem}</Sentence>
          ) : (
            "It runs on this computer, so your pages and goals stay here."
          )}
        </p>
      </div>
      {offer && <OfferRow offer={offer} setup={setup} urged />}
      {ownFile && <PickFile setup={setup} />}
      {setup && !setup.offerId && <SetupProgress setup={setup} />}
      <div className="-mx-2 -mt-1 -mb-1.5 flex">
        {!ownFile && (
          <Button tone="quiet" size="small" onPress={() => setOwnFile(true)}>
            Use my own file
          </Button>
        )}
        <Button tone="quiet" size="small" onPress={onOpenSettings}>
          Other models and servers
        </Button>
      </div>
    </section>
  );
}
