import { useQuery } from "@tanstack/react-query";
import { browserQuery } from "../api/queries";
import type { Choices } from "../api/types";
import { browserNames } from "../components/format";
import { Failure, Notice } from "../components/Notice";
import { Section } from "../components/Page";
import { Segments } from "../components/Segments";
import { Sentence } from "../components/Text";
import { useChoose } from "./useChoose";

export function BrowserChoice({ chosen }: { chosen: Choices["browser"] }) {
  const { data: browser, error, isLoadingError, refetch } = useQuery(browserQuery);
  const choose = useChoose();
  const shown = choose.isPending ? choose.variables.browser : chosen;

  const options = (["chromium", "firefox"] as const).map((value) => {
    const disabled = browser !== undefined && !browser.installed.includes(value);
    return { value, disabled, name: browserNames[value] + (disabled ? " (not installed)" : "") };
  });

  return (
    <Section
      title="Errand's browser"
      about="Errand opens it on a profile of its own, where your sign-ins are kept."
    >
      <div className="panel flex flex-col gap-3 p-4">
        <Segments
          label="Browser to open"
          value={shown ?? "any"}
          options={[{ value: "any", name: "Automatic" }, ...options]}
          onChange={(next) => choose.mutate({ browser: next === "any" ? undefined : next })}
        />
        {browser?.running && browser.kind && chosen && chosen !== browser.kind && (
          <p className="text-muted text-sm">
            {browserNames[browser.kind]} is open now. Close it, and Errand opens {browserNames[chosen]} next.
          </p>
        )}
        {browser?.problem && (
          <Notice tone="caution">
            <Sentence>{browser.problem}</Sentence>
          </Notice>
        )}
        {isLoadingError && <Failure error={error} retry={refetch} />}
        <Failure error={choose.error} />
      </div>
    </Section>
  );
}
