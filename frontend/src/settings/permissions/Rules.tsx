import { type ReactNode, useRef } from "react";
import { body, http } from "../../api/client";
import { permissionsQuery } from "../../api/queries";
import type { Rule } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Failure } from "../../components/Notice";
import { Section } from "../../components/Page";
import { CardText } from "../../components/Text";

interface Props {
  title: string;
  empty: string;
  rules: Rule[];
  children?: ReactNode;
}

export function Rules({ title, empty, rules, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  const remove = useCommand(async (id: string) => {
    await body(http.DELETE("/ui/rules/{id}", { params: { path: { id } } }));
    // The button that has the focus is about to go.
    heading.current?.focus({ preventScroll: true });
  }, permissionsQuery);

  return (
    <Section title={title} heading={heading}>
      <div className="panel divide-y">
        {rules.length === 0 ? (
          <p className="px-4 py-3.5 text-muted text-sm">{empty}</p>
        ) : (
          <ul className="divide-y">
            {rules.map(({ id, sentence }) => (
              <li key={id} className="flex items-center justify-between gap-4 px-4 py-2.5 text-sm">
                <CardText>{sentence}</CardText>
                <Button
                  size="small"
                  aria-label={`Remove: ${sentence}`}
                  isPending={remove.isPending && remove.variables === id}
                  onPress={() => remove.mutate(id)}
                >
                  Remove
                </Button>
              </li>
            ))}
          </ul>
        )}
        {children}
      </div>
      <Failure error={remove.error} />
    </Section>
  );
}
