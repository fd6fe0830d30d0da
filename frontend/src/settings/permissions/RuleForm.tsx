import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Form } from "react-aria-components";
import { body, http } from "../../api/client";
import { permissionsQuery, toolsQuery } from "../../api/queries";
import type { Rule, Subject } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Field } from "../../components/Field";
import { Failure } from "../../components/Notice";
import { Segments } from "../../components/Segments";
import { Select, unchosen } from "../../components/Select";
import { Sentence } from "../../components/Text";

/** The names, with one more before each MCP server's that stands for all of them. */
function withServers(names: string[]): string[] {
  return [...new Set(names.flatMap((name) => [name.replace(/__.*/, "__*"), name]))];
}

function hintFor(kind: Rule["kind"], tool: string): string {
  const how =
    tool === "exec"
      ? "`*` stands for any text. Each command of a line is matched on its own."
      : "Name arguments as in `repo=me/* state=open`, where `*` stands for any text. Left empty, it fits every call.";
  return kind === "never" ? how : `${how} Text that could carry off what a run has read still asks.`;
}

/** Adds a rule about a tool, or a Never rule about a site. The backend works out which host was meant. */
export function RuleForm({ kind }: { kind: Rule["kind"] }) {
  const never = kind === "never";
  const tools = useQuery(toolsQuery).data ?? [];
  const names = useQuery(permissionsQuery).data?.[never ? "tools" : "allowable"] ?? [];
  const [what, setWhat] = useState<"site" | "tool">(never ? "site" : "tool");
  const [subject, setSubject] = useState<Subject>({});
  const add = useCommand(async (subject: Subject) => {
    await body(http.POST(`/ui/rules/${kind}`, { body: subject }));
    setSubject({});
  }, permissionsQuery);
  const { site = "", tool = "", pattern = "" } = subject;

  function edit(next: Subject) {
    setSubject(next);
    add.reset();
  }

  return (
    <Form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        add.mutate(subject);
      }}
    >
      <div className="flex flex-wrap items-end gap-2">
        {never && (
          <Segments
            label="Forbid"
            value={what}
            options={[
              { value: "site", name: "A site" },
              { value: "tool", name: "A tool" },
            ]}
            onChange={(next) => {
              setWhat(next);
              edit({});
            }}
          />
        )}
        {what === "site" ? (
          <Field label="Site" placeholder="example.com" value={site} onChange={(site) => edit({ site })} />
        ) : (
          <div className="min-w-28 flex-1">
            <Select
              label={never ? "Tool" : "Command or outside tool"}
              value={tool || unchosen.value}
              options={[
                ...(tool ? [] : [unchosen]),
                ...withServers(names).map((name) => ({ value: name, name })),
              ]}
              onChange={(tool) => edit({ ...subject, tool })}
            />
          </div>
        )}
        {tool && (
          <Field
            label={tool === "exec" ? "Command" : "Arguments"}
            placeholder={tool !== "exec" ? "Any" : never ? "rm *" : "git log *"}
            value={pattern}
            onChange={(pattern) => edit({ tool, pattern })}
          />
        )}
        <Button type="submit" isDisabled={!(site.trim() || tool)} isPending={add.isPending}>
          {never ? "Never allow" : "Allow"}
        </Button>
      </div>
      {tool && (
        <p className="text-muted text-xs">
          {tools.find(({ name }) => name === tool)?.description} <Sentence>{hintFor(kind, tool)}</Sentence>
        </p>
      )}
      <Failure error={add.error} />
    </Form>
  );
}
