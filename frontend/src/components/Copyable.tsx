import { useMutation } from "@tanstack/react-query";
import { Check, Copy } from "lucide-react";
import { copy } from "../api/native";
import { Button } from "./Button";

/** Text that is meant to be pasted elsewhere. `what` names it for a screen reader. */
export function Copyable({ what, text }: { what: string; text: string }) {
  const copying = useMutation({ mutationFn: copy });
  const copied = copying.isSuccess && copying.variables === text;
  return (
    <div>
      <div className="flex items-start gap-2 rounded-lg bg-sunken py-1 pr-1 pl-3">
        <pre
          dir="ltr"
          className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-1 font-mono text-xs leading-5"
        >
          {text}
        </pre>
        <Button
          size="small"
          icon={copied ? Check : Copy}
          onPress={() => copying.mutate(text)}
          onBlur={copying.reset}
        >
          {copied ? "Copied" : "Copy"} <span className="sr-only">{what}</span>
        </Button>
      </div>
      {copying.isError && (
        <p role="alert" className="mt-1 text-danger text-xs">
          Errand could not reach the clipboard. Select the text, and copy it.
        </p>
      )}
    </div>
  );
}
