import { useQuery } from "@tanstack/react-query";
import { Notice } from "../../components/Notice";
import { Segments } from "../../components/Segments";
import { type Draft, previewQuery } from "./queries";

type Example = NonNullable<Draft["example"]>;

const examples: { value: Example; name: string }[] = [
  { value: "test", name: "Test" },
  { value: "card", name: "Card" },
  { value: "failed", name: "Failed" },
  { value: "done", name: "Done" },
];

/** The request as the backend would send it. Asking for it sends nothing anywhere. */
export function Preview({ draft, onExample }: { draft: Draft; onExample: (example: Example) => void }) {
  const given = draft.address.trim() !== "";
  const { data, error } = useQuery({ ...previewQuery(draft), enabled: given });
  const shown = given && !error ? data : undefined;
  return (
    <>
      <Segments
        label="The exact request"
        value={draft.example ?? "test"}
        options={examples}
        onChange={onExample}
      />
      <figure aria-label="The exact request" className="min-h-28 rounded-lg bg-sunken px-3 py-2">
        {shown ? (
          <div dir="ltr" className="wrap-anywhere font-mono text-xs leading-5">
            <figcaption className="mb-2 border-b pb-2 text-muted">To {shown.address}</figcaption>
            <pre className="whitespace-pre-wrap">{shown.request.replaceAll("\r\n", "\n")}</pre>
          </div>
        ) : (
          <p role="status" className="text-muted text-sm">
            {given ? error?.message : "Give an address to see what would be sent."}
          </p>
        )}
      </figure>
      {shown?.exposed && (
        <Notice tone="caution">
          This address is not https, so others on the network can read what is sent.
        </Notice>
      )}
    </>
  );
}
