import type { ModelStatus, PlannerChoice } from "../api/types";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Failure } from "../components/Notice";
import { Section } from "../components/Page";
import { Text } from "../components/Text";
import { serverNames } from "./planner";
import { useChoose } from "./useChoose";

type Server = ModelStatus["servers"][number];

export function FoundServers({ servers, planner }: { servers: Server[]; planner: PlannerChoice }) {
  return (
    <Section
      title="Running servers"
      about="Other programs on this computer that run models, and that Errand can use instead."
    >
      <ul className="panel divide-y">
        {servers.length === 0 && (
          <li className="px-4 py-3 text-muted text-sm">
            None found. Ollama and llama-server show here while they run.
          </li>
        )}
        {servers.flatMap((server) =>
          (server.models.length > 0 ? server.models : [undefined]).map((model) => (
            <Row
              key={`${server.baseUrl} ${model}`}
              server={server}
              model={model}
              chosen={planner.baseUrl === server.baseUrl && planner.model === model}
            />
          )),
        )}
      </ul>
    </Section>
  );
}

function Row({
  server: { kind, baseUrl },
  model,
  chosen,
}: {
  server: Server;
  model?: string;
  chosen: boolean;
}) {
  const choose = useChoose();
  return (
    <li className="flex flex-col gap-2 px-4 py-3">
      <div className="flex items-center gap-4">
        <div className="min-w-0 flex-1">
          <p className="font-medium">
            <Text>{model ?? "No model that runs on this computer"}</Text>
          </p>
          <p className="text-muted text-sm">
            {serverNames[kind]} at <Text>{baseUrl}</Text>
          </p>
        </div>
        {chosen && <Badge tone="good">Chosen</Badge>}
        {!chosen && model && (
          <Button
            aria-label={`Choose ${model}`}
            isPending={choose.isPending}
            onPress={() => choose.mutate({ planner: { kind, baseUrl, model } })}
          >
            Choose
          </Button>
        )}
      </div>
      <Failure error={choose.error} />
    </li>
  );
}
