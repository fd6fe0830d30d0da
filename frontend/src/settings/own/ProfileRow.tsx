import { useState } from "react";
import { Form } from "react-aria-components";
import { body, http } from "../../api/client";
import { browserQuery, ownBrowsersQuery } from "../../api/queries";
import type { Profile } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Field } from "../../components/Field";
import { Failure, Notice } from "../../components/Notice";
import { Sentence, Text } from "../../components/Text";

function describe({ kind, port }: Profile): string {
  if (kind === "chromium")
    return "Clicks and keys are real. The browser shows a bar while Errand works in a tab.";
  return port
    ? `Attached on port ${port}, so clicks and keys are real.`
    : "Clicks and keys are simulated, which a few pages ignore. Attach for real ones.";
}

export function ProfileRow({ profile }: { profile: Profile }) {
  const [renaming, setRenaming] = useState(false);
  const detach = useCommand(
    () => body(http.POST("/ui/profiles/{id}/detach", { params: { path: { id: profile.id } } })),
    ownBrowsersQuery,
  );
  const named = <span className="sr-only">{profile.name}</span>;

  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-center gap-2">
        <div className="min-w-0 flex-1">
          <p className="flex items-center gap-2 font-medium">
            <Text>{profile.name}</Text> <Badge tone="good">Linked</Badge>
          </p>
          {!profile.problem && <p className="text-muted text-sm">{describe(profile)}</p>}
        </div>
        {profile.port && (
          <Button isPending={detach.isPending} onPress={() => detach.mutate()}>
            Detach {named}
          </Button>
        )}
        <Button onPress={() => setRenaming(true)}>Rename {named}</Button>
      </div>
      {profile.problem && (
        <Notice tone="caution">
          <Sentence>{profile.problem}</Sentence>
        </Notice>
      )}
      <Failure error={detach.error} />
      {renaming && <RenameDialog profile={profile} onClose={() => setRenaming(false)} />}
    </div>
  );
}

function RenameDialog({ profile, onClose }: { profile: Profile; onClose: () => void }) {
  const [name, setName] = useState(profile.name);
  const rename = useCommand(
    () => body(http.PUT("/ui/profiles/{id}/name", { params: { path: { id: profile.id } }, body: { name } })),
    ownBrowsersQuery,
    browserQuery,
  );
  return (
    <Dialog title="Rename this profile" onClose={onClose}>
      <Form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          rename.mutate(undefined, { onSuccess: onClose });
        }}
      >
        <Field
          autoFocus
          label="The name that Chat and cards show"
          placeholder="Work"
          value={name}
          onChange={setName}
        />
        <Failure error={rename.error} />
        <div className="mt-1 flex justify-end gap-2">
          <Button onPress={onClose}>Cancel</Button>
          <Button type="submit" tone="primary" isDisabled={!name.trim()} isPending={rename.isPending}>
            Rename
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
