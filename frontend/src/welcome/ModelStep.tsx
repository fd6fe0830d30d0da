import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { choicesQuery, modelQuery } from "../api/queries";
import type { ModelStatus } from "../api/types";
import { Fold } from "../components/Fold";
import { Loaded } from "../components/Loaded";
import { OfferRow } from "../components/model/OfferRow";
import { PickFile } from "../components/model/PickFile";
import { isUnderWay } from "../components/model/SetupProgress";
import { Cell } from "../components/Rows";
import { Text } from "../components/Text";
import { namesServer } from "../settings/planner";
import { GetModel, nextOffer } from "./GetModel";
import { Point } from "./Point";
import { Step } from "./Step";

export function ModelStep() {
  const query = useQuery(modelQuery);
  return (
    <Step
      title="A model to think with"
      about="A model is the AI that reads a page and works out the next step. It is one large file that stays on this computer."
    >
      <Loaded query={query} loading="Looking for a model on this computer…">
        {(model) => <Models model={model} />}
      </Loaded>
    </Step>
  );
}

function Models({ model }: { model: ModelStatus }) {
  const { ready, setup, offers, using } = model;
  const planner = useQuery(choicesQuery).data?.planner ?? {};
  const own = namesServer(planner) ? undefined : offers.find(({ inUse }) => inUse);
  const first = !ready || setup ? nextOffer(model) : own;
  return (
    <>
      {ready && (
        <div role="status" className="panel p-4">
          <Point
            icon={CircleCheck}
            title={own ? `${own.name} is ready` : "Errand found a model on this computer"}
          >
            {!own && <Text>{`${using}. `}</Text>}
            There is nothing more to download.
          </Point>
        </div>
      )}
      {(!ready || setup) && (
        <>
          <GetModel model={model} />
          <p className="text-muted text-sm">
            {isUnderWay(setup)
              ? "You need not wait here. The download goes on while you continue."
              : "It is free, and downloaded once: the model from Hugging Face, and the program that runs it from its makers."}
          </p>
        </>
      )}
      <Fold summary="Other models" className="font-medium text-muted hover:text-ink">
        <div className="panel mt-2 divide-y">
          {offers
            .filter((offer) => offer !== first)
            .map((offer) => (
              <Cell key={offer.id}>
                <OfferRow offer={offer} setup={setup} />
              </Cell>
            ))}
          <Cell>
            <PickFile setup={setup} />
            <p className="text-muted text-sm">
              If you use Ollama or llama-server, start it. Errand finds it.
            </p>
          </Cell>
        </div>
      </Fold>
    </>
  );
}
