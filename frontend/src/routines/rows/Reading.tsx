import { useState } from "react";
import { Notice } from "../../components/Notice";
import { Section } from "../../components/Page";
import { Select, unchosen } from "../../components/Select";
import { reveal, Text } from "../../components/Text";
import type { Routine } from "../queries";
import type { Choices, Preview } from "./queries";

interface Props {
  preview: Preview;
  choices: Choices;
  onChoose: (more: Choices) => void;
}

/** What the file leaves open. A question stays once it is answered, so that the answer can be changed. */
export function Questions({ preview, choices, onChoose }: Props) {
  const [answered, setAnswered] = useState<Preview["doubts"]>([]);
  const doubts = [...answered, ...preview.doubts].filter(
    ({ about }, place, all) =>
      about !== "column" &&
      all.findIndex((other) => other.about === about) === place &&
      // Those two have lists of their own once the file is read.
      !(preview.columns && (about === "sheet" || about === "encoding")),
  );
  return doubts.map(({ about, question, answers }) => {
    const chosen = about === "column" ? undefined : choices[about];
    const list = (
      <Select
        label={question}
        hideLabel
        value={chosen ?? unchosen.value}
        options={[
          ...(chosen ? [] : [unchosen]),
          ...answers.map(({ value, label }) => ({ value, name: reveal(label) })),
        ]}
        onChange={(value) => {
          setAnswered(doubts);
          onChoose({ [about]: value });
        }}
      />
    );
    return (
      <Notice key={about} tone={chosen ? "good" : "caution"} action={list}>
        <Text>{question}</Text>
      </Notice>
    );
  });
}

/** Where each of the routine's values comes from. */
export function Matches({ routine, preview, choices, onChoose }: Props & { routine: Routine }) {
  if (!preview.matches) return null;
  const own = "\0own";
  return (
    <Section title="Columns">
      <div className="grid grid-cols-[repeat(auto-fill,minmax(11rem,1fr))] gap-x-3 gap-y-2">
        {preview.matches.map(({ label, column, follows }) => {
          const asked = preview.doubts.some((doubt) => doubt.about === "column" && doubt.label === label);
          const value = routine.parameters.find((parameter) => parameter.label === label)?.value;
          const otherwise = follows
            ? `The same as ${follows}`
            : value
              ? `“${value}” in every row`
              : "Empty in every row";
          return (
            <div key={label} className={asked ? "rounded-sm bg-caution-soft ring-4 ring-caution-soft" : ""}>
              <Select
                label={reveal(label)}
                value={asked ? unchosen.value : (column ?? own)}
                options={[
                  ...(asked ? [unchosen] : []),
                  ...(preview.columns ?? []).map((name) => ({ value: name, name: reveal(name) })),
                  { value: own, name: reveal(otherwise) },
                ]}
                onChange={(name) =>
                  onChoose({ columns: { ...choices.columns, [label]: name === own ? "" : name } })
                }
              />
            </div>
          );
        })}
      </div>
    </Section>
  );
}

const noHeader = -1;
/** How many of a file's first rows are offered as its header. */
const firstRows = 10;

/** How the file was read, with the means to read it another way. */
export function Reading({ preview, onChoose }: Omit<Props, "choices">) {
  const { sheet, sheets, encoding, encodings, header, notes } = preview;
  if (!header) return null;
  const lines = Array.from({ length: Math.max(firstRows, header + 1) }, (_, place) => place + 1);
  // The columns that were chosen may not be there any more.
  const reread = (more: Choices) => onChoose({ ...more, columns: undefined });
  return (
    <Section title="File">
      <div className="grid grid-cols-[repeat(auto-fill,minmax(11rem,1fr))] gap-x-3 gap-y-2">
        {sheet && sheets && sheets.length > 1 && (
          <Select
            label="Sheet"
            value={sheet}
            options={sheets.map((name) => ({ value: name, name: reveal(name) }))}
            onChange={(name) => reread({ sheet: name, header: undefined })}
          />
        )}
        <Select
          label="Column names"
          value={String(header)}
          options={[
            ...lines.map((line) => ({ value: String(line), name: `In row ${line}` })),
            { value: String(noHeader), name: "It has none" },
          ]}
          onChange={(line) => reread({ header: Number(line) })}
        />
        {encoding && encodings && (
          <Select
            label="Letters"
            value={encoding}
            options={encodings.map(({ value, label }) => ({ value, name: label }))}
            onChange={(name) => reread({ encoding: name })}
          />
        )}
      </div>
      {notes && (
        <ul className="text-muted text-sm">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </Section>
  );
}
