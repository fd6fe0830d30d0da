import type { ModelStatus } from "../api/types";
import { Badge } from "../components/Badge";
import { OfferRow } from "../components/model/OfferRow";
import { PickFile } from "../components/model/PickFile";
import { SetupProgress } from "../components/model/SetupProgress";
import { Section } from "../components/Page";
import { Text } from "../components/Text";

/** The models that Errand runs itself. `overridden` means that a chosen server plans instead. */
export function OwnModels({ model, overridden }: { model: ModelStatus; overridden: boolean }) {
  const { offers, setup, file, memoryBytes } = model;
  const ownFile = offers.some((offer) => offer.inUse) ? undefined : file;
  const memory =
    memoryBytes > 0 ? ` This computer has ${Math.round(memoryBytes / 2 ** 30)} GB of memory.` : "";

  return (
    <Section title="Run by Errand" about={`Download one from Hugging Face, or bring your own.${memory}`}>
      <ul className="panel divide-y">
        {offers.map((offer) => (
          <li key={offer.id} className="px-4 py-3">
            <OfferRow
              offer={offer}
              setup={setup}
              inUse={offer.inUse && !overridden}
              urged={offer.recommended && !model.ready}
            />
          </li>
        ))}
        <li className="flex flex-col gap-2 px-4 py-3">
          {ownFile && (
            <p className="flex items-center justify-between gap-4 font-medium">
              <Text>{ownFile}</Text>
              <span className="shrink-0">{!overridden && <Badge tone="good">In use</Badge>}</span>
            </p>
          )}
          <PickFile setup={setup} />
          {setup && !setup.offerId && <SetupProgress setup={setup} />}
        </li>
      </ul>
    </Section>
  );
}
