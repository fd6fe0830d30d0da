import { useState } from "react";
import type { Install } from "../../api/types";
import { Copyable } from "../../components/Copyable";
import { Fold } from "../../components/Fold";
import { Notice } from "../../components/Notice";
import { Segments } from "../../components/Segments";
import { Sentence } from "../../components/Text";

/** How to install the extension in each registered browser. Once one has linked, it folds to a line. */
export function Guide({ installs, folded }: { installs: Install[]; folded: boolean }) {
  const [chosen, setChosen] = useState<string>();
  const install = installs.find(({ id }) => id === chosen) ?? installs[0];
  if (!install) return null;

  const steps = (
    <div className="flex flex-col gap-3 text-sm">
      <Segments
        label="Install the extension in"
        value={install.id}
        options={installs.map(({ id, name }) => ({ value: id, name }))}
        onChange={setChosen}
      />
      {install.problem && (
        <Notice tone="caution">
          <Sentence>{install.problem}</Sentence>
        </Notice>
      )}
      <ol className="flex list-decimal flex-col gap-3 pl-5 marker:text-muted">
        <li className="space-y-1.5">
          <p>{install.steps[0]}</p>
          <Copyable what="the address" text={install.page} />
        </li>
        <li className="space-y-1.5">
          <p>{install.steps[1]}</p>
          <Copyable what="the path" text={install.path} />
        </li>
        <li>The profile shows here as soon as it links.</li>
      </ol>
      <p className="text-muted">{install.note}</p>
    </div>
  );
  return folded ? (
    <Fold className="text-muted hover:text-ink" summary="Link another browser or profile">
      <div className="mt-3">{steps}</div>
    </Fold>
  ) : (
    steps
  );
}
