import { useMutation } from "@tanstack/react-query";
import { Download, ShieldCheck } from "lucide-react";
import { body, http } from "../api/client";
import { fileDialog, isNative } from "../api/native";
import type { TrailReport } from "../api/types";
import { Button, buttonClass } from "../components/Button";
import { count } from "../components/format";
import { Failure, Notice } from "../components/Notice";
import { Page } from "../components/Page";
import { Sentence, Text } from "../components/Text";
import { Trail } from "./Trail";
import { Vault } from "./Vault";

export function ActivityView() {
  const verify = useMutation({ mutationFn: () => body(http.POST("/ui/trail/verify")) });
  const save = useMutation({ mutationFn: () => fileDialog("save-trail") });

  const actions = (
    <>
      <Button icon={ShieldCheck} isPending={verify.isPending} onPress={() => verify.mutate()}>
        Verify
      </Button>
      {isNative() ? (
        <Button icon={Download} isPending={save.isPending} onPress={() => save.mutate()}>
          Export
        </Button>
      ) : (
        <a href="ui/trail/export" download="errand-trail.jsonl" className={buttonClass()}>
          <Download size={14} />
          Export
        </a>
      )}
    </>
  );

  return (
    <Page
      title="Activity"
      about="The trail of all that Errand did, chained so that a change shows."
      actions={actions}
    >
      <div className="flex flex-col gap-2 empty:hidden">
        <Failure error={verify.error} />
        <Failure error={save.error} />
        {verify.data && <Report report={verify.data} />}
        {save.data && (
          <Notice tone="good">
            Saved to <Text>{save.data}</Text>
          </Notice>
        )}
        <Vault />
      </div>
      <Trail />
    </Page>
  );
}

function Report({ report }: { report: TrailReport }) {
  return (
    <Notice tone={report.ok ? "good" : "danger"}>
      <p className="font-medium">
        {report.ok
          ? `The trail is intact: ${count(report.entries, "entry", "entries")} checked.`
          : "The trail is broken."}
      </p>
      {[report.problem, ...(report.notes ?? [])].filter(Boolean).map((line) => (
        <p key={line}>
          <Sentence>{line}</Sentence>
        </p>
      ))}
    </Notice>
  );
}
