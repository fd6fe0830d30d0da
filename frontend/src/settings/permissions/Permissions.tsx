import { useQuery } from "@tanstack/react-query";
import { SwitchButton, SwitchField, Text } from "react-aria-components";
import { body, http } from "../../api/client";
import { permissionsQuery } from "../../api/queries";
import type { SourceAccess } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { Failure } from "../../components/Notice";
import { Section } from "../../components/Page";
import { Segments } from "../../components/Segments";
import { NeverForm } from "./NeverForm";
import { Group, Rules } from "./Rules";

export function Permissions() {
  const { data, error, refetch } = useQuery(permissionsQuery);
  return (
    <Section title="Permissions" about="What Errand may do without asking, and what it may never do.">
      {data ? (
        <div className="panel divide-y">
          <Rules
            title="Allowed without asking"
            empty="Nothing yet. A card offers “Always allow” where that can be done."
            rules={data.rules.filter(({ kind }) => kind === "allow")}
          />
          <Rules
            title="Never allowed"
            empty="Nothing yet. A site is forbidden with all the hosts below it."
            rules={data.rules.filter(({ kind }) => kind === "never")}
          >
            <NeverForm />
          </Rules>
          <Group title="Access, by where a run comes from">
            <p className="text-muted text-sm">
              A read-only run can read, search and follow links. The rest is refused.
            </p>
            {data.access.map((saved) => (
              <Access key={saved.source} saved={saved} />
            ))}
          </Group>
          <Flagging on={data.flagging} />
        </div>
      ) : (
        <Failure error={error} retry={refetch} />
      )}
    </Section>
  );
}

const sources = {
  chat: "Chat and the command line",
  schedule: "Schedules",
  phone: "Phone",
  client: "MCP clients",
};

function Access({ saved: { source, access } }: { saved: SourceAccess }) {
  const set = useCommand(
    (access: SourceAccess["access"]) => body(http.PUT("/ui/access", { body: { source, access } })),
    permissionsQuery,
  );
  return (
    <>
      <Segments
        inRow
        label={sources[source]}
        value={set.isPending ? set.variables : access}
        options={[
          { value: "ask", name: "Ask first" },
          { value: "read-only", name: "Read only" },
        ]}
        onChange={set.mutate}
      />
      <Failure error={set.error} />
    </>
  );
}

function Flagging({ on }: { on: boolean }) {
  const set = useCommand((on: boolean) => body(http.PUT("/ui/flagging", { body: { on } })), permissionsQuery);
  return (
    <div className="flex flex-col gap-2 p-4">
      <SwitchField isSelected={set.isPending ? set.variables : on} onChange={(next) => set.mutate(next)}>
        <SwitchButton className="group/switch relative flex items-center justify-between gap-4 font-medium">
          Flag page text that reads like instructions
          <span className="flex h-5 w-9 shrink-0 rounded-full bg-muted p-0.5 outline-accent outline-offset-2 group-data-selected/switch:justify-end group-data-selected/switch:bg-accent group-data-focus-visible/switch:outline-2">
            <span className="size-4 rounded-full bg-surface" />
          </span>
        </SwitchButton>
        <Text slot="description" className="text-muted text-sm">
          It only marks steps and cards. Errand asks before sending either way.
        </Text>
      </SwitchField>
      <Failure error={set.error} />
    </div>
  );
}
