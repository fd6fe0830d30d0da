import { useState } from "react";
import { Form } from "react-aria-components";
import { Button } from "../components/Button";
import { Field } from "../components/Field";
import { Failure } from "../components/Notice";
import { Section } from "../components/Page";
import { Segments } from "../components/Segments";
import { useChoose } from "./useChoose";

const engines = [
  { value: "duckduckgo", name: "DuckDuckGo" },
  { value: "bing", name: "Bing" },
  { value: "brave", name: "Brave" },
  { value: "google", name: "Google" },
];

/** `saved` is an engine's name, or an address with %s. */
export function SearchChoice({ saved = "duckduckgo" }: { saved?: string }) {
  const named = engines.some(({ value }) => value === saved);
  const [wantsOther, setWantsOther] = useState(false);
  const [address, setAddress] = useState(named ? "" : saved);
  const choose = useChoose();
  const now = (choose.isPending && choose.variables.search) || saved;
  const other = wantsOther || !engines.some(({ value }) => value === now);
  const unchanged = address.trim() === saved;

  return (
    <Section
      title="Search engine"
      about="When a run searches the web, its words go to this engine, in the browser."
    >
      <Form
        className="panel flex flex-col gap-3 p-4"
        onSubmit={(event) => {
          event.preventDefault();
          choose.mutate({ search: address.trim() });
        }}
      >
        <Segments
          label="Engine"
          value={other ? "other" : now}
          options={[...engines, { value: "other", name: "Another" }]}
          onChange={(next) => {
            setWantsOther(next === "other");
            if (next !== "other") choose.mutate({ search: next });
          }}
        />
        {other && (
          <div className="flex items-end gap-2">
            <Field
              label="Its address, with %s where the words go"
              placeholder="https://search.example/?q=%s"
              value={address}
              onChange={(next) => {
                setAddress(next);
                choose.reset();
              }}
            />
            <Button type="submit" isDisabled={unchanged || !address.trim()} isPending={choose.isPending}>
              {unchanged ? "Chosen" : "Use this engine"}
            </Button>
          </div>
        )}
        <Failure error={choose.error} />
      </Form>
    </Section>
  );
}
