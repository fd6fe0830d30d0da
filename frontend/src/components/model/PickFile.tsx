import { FolderOpen } from "lucide-react";
import { useState } from "react";
import { Form } from "react-aria-components";
import { body, http } from "../../api/client";
import { fileDialog, isNative } from "../../api/native";
import { choicesQuery, modelQuery } from "../../api/queries";
import type { Setup } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { Button } from "../Button";
import { Field } from "../Field";
import { Failure } from "../Notice";
import { isUnderWay } from "./SetupProgress";

/** Takes a GGUF file of the user's. A browser cannot tell a file's path, so there it is typed. */
export function PickFile({ setup }: { setup?: Setup }) {
  const [typed, setTyped] = useState("");
  const native = isNative();
  const pick = useCommand(
    async () => {
      const path = native ? await fileDialog("pick-model") : typed.trim();
      if (path) await body(http.POST("/ui/model/file", { body: { path } }));
    },
    modelQuery,
    choicesQuery,
  );

  return (
    <Form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        pick.mutate();
      }}
    >
      <div className="flex items-end gap-2">
        {!native && (
          <Field
            label="Path of a GGUF file"
            placeholder="/path/to/model.gguf"
            value={typed}
            onChange={setTyped}
          />
        )}
        <Button
          type="submit"
          icon={native ? FolderOpen : undefined}
          isDisabled={isUnderWay(setup) || (!native && !typed.trim())}
          isPending={pick.isPending}
        >
          {native ? "Choose a model file (GGUF)…" : "Use this file"}
        </Button>
      </div>
      <Failure error={pick.error} />
    </Form>
  );
}
