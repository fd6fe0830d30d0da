import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { snippetsQuery } from "../api/queries";
import { Copyable } from "../components/Copyable";
import { Failure } from "../components/Notice";
import { Section } from "../components/Page";
import { Segments } from "../components/Segments";
import { Loading } from "../components/Spinner";
import { Sentence } from "../components/Text";

/** How each MCP client is told of Errand. */
export function Clients() {
  const { data: snippets = [], error, refetch } = useQuery(snippetsQuery);
  const [client, setClient] = useState<string>();
  const shown = snippets.find((snippet) => snippet.client === client) ?? snippets[0];

  return (
    <Section
      title="MCP clients"
      about="An AI assistant that speaks MCP can work in your browser through Errand. It reaches only the tabs that you share, from Chat or the extension's button. Their text goes to the client's model, which may be in a cloud."
    >
      {shown ? (
        <div className="panel flex flex-col gap-3 p-4">
          <Segments
            label="Client"
            value={shown.client}
            options={snippets.map(({ client }) => ({ value: client, name: client }))}
            onChange={setClient}
          />
          <p className="text-sm">
            <Sentence>{shown.where}</Sentence>
          </p>
          <Copyable what={`the snippet for ${shown.client}`} text={shown.text} />
        </div>
      ) : error ? (
        <Failure error={error} retry={refetch} />
      ) : (
        <Loading>Loading…</Loading>
      )}
    </Section>
  );
}
