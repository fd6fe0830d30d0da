import { body, http } from "../api/client";
import { browserQuery } from "../api/queries";
import type { Tab } from "../api/types";
import { useCommand } from "../api/useCommand";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Failure, Notice } from "../components/Notice";
import { Text } from "../components/Text";

/** Says what sharing a tab gives away, and shares it. */
export function ShareDialog({ tab, onClose }: { tab: Tab; onClose: () => void }) {
  const share = useCommand(
    () => body(http.POST("/ui/shares/start", { body: { profile: tab.profile, tabId: tab.id } })),
    browserQuery,
  );
  return (
    <Dialog role="alertdialog" title="Share this tab with MCP clients?" onClose={onClose}>
      <p className="text-muted">
        Any MCP client that you have connected can read and operate this tab, until you stop sharing or it
        leaves{" "}
        <span className="font-medium text-ink">
          <Text>{tab.site}</Text>
        </span>
        . Errand still asks you before anything is sent.
      </p>
      <Notice tone="caution">The page's text goes to the client's model, which may be in a cloud.</Notice>
      <Failure error={share.error} />
      <div className="mt-1 flex justify-end gap-2">
        <Button autoFocus onPress={onClose}>
          Cancel
        </Button>
        <Button
          tone="primary"
          isPending={share.isPending}
          onPress={() => share.mutate(undefined, { onSuccess: onClose })}
        >
          Share
        </Button>
      </div>
    </Dialog>
  );
}
