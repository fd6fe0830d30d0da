import { type ReactNode, type Ref, useId, useRef } from "react";
import { body, http } from "../../api/client";
import { permissionsQuery } from "../../api/queries";
import type { Rule } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Failure } from "../../components/Notice";
import { CardText } from "../../components/Text";

interface GroupProps {
  title: string;
  heading?: Ref<HTMLHeadingElement>;
  children?: ReactNode;
}

export function Group({ title, heading, children }: GroupProps) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="flex flex-col gap-2 p-4">
      <h3 id={id} ref={heading} tabIndex={-1} className="-mb-1 font-medium outline-none">
        {title}
      </h3>
      {children}
    </section>
  );
}

export function Rules({ title, empty, rules, children }: GroupProps & { empty: string; rules: Rule[] }) {
  const heading = useRef<HTMLHeadingElement>(null);
  const remove = useCommand(async (id: string) => {
    await body(http.DELETE("/ui/rules/{id}", { params: { path: { id } } }));
    // The button that has the focus is about to go.
    heading.current?.focus({ preventScroll: true });
  }, permissionsQuery);

  return (
    <Group title={title} heading={heading}>
      {rules.length === 0 ? (
        <p className="text-muted text-sm">{empty}</p>
      ) : (
        <ul className="flex flex-col gap-1.5">
          {rules.map(({ id, sentence }) => (
            <li key={id} className="flex items-center justify-between gap-4 text-sm">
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
      <Failure error={remove.error} />
      {children}
    </Group>
  );
}
