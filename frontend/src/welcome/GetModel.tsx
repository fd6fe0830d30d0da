import type { ModelStatus } from "../api/types";
import { OfferRow } from "../components/model/OfferRow";
import { SetupProgress } from "../components/model/SetupProgress";

/** The offer to put first: the one that is being got, or was begun, or else the one that suits this computer. */
export function nextOffer({ offers, setup }: ModelStatus) {
  return (
    offers.find(({ id }) => id === setup?.offerId) ??
    offers.find(({ haveBytes, downloaded }) => haveBytes > 0 && !downloaded) ??
    offers.find(({ recommended }) => recommended) ??
    offers[0]
  );
}

/** The one click that gets a model, and how far that has come. */
export function GetModel({ model }: { model: ModelStatus }) {
  const { setup, ready } = model;
  const offer = nextOffer(model);
  return (
    <section aria-label="Model download" className="panel flex flex-col gap-3 p-4">
      {setup && !setup.offerId && <SetupProgress setup={setup} />}
      {offer && <OfferRow key={offer.id} offer={offer} setup={setup} urged={!ready} />}
    </section>
  );
}
