import { useMutation, useQuery } from "@tanstack/react-query";
import { ExternalLink } from "lucide-react";
import { openLink } from "../api/native";
import { browserQuery, choicesQuery } from "../api/queries";
import type { Browser } from "../api/types";
import { Button } from "../components/Button";
import { browserNames } from "../components/format";
import { Loaded } from "../components/Loaded";
import { Failure, Notice } from "../components/Notice";
import { Sentence } from "../components/Text";
import { useChoose } from "../settings/useChoose";
import { Choices } from "./Choices";
import { Step } from "./Step";

export function BrowserStep() {
  return (
    <Step
      title="A browser to work in"
      about="Errand opens a browser window of its own, apart from your tabs and sign-ins. What you sign in to there is kept for next time."
    >
      <Loaded query={useQuery(browserQuery)} loading="Looking for browsers…">
        {(browser) =>
          browser.installed.length > 0 ? <Installed browser={browser} /> : <NoBrowser browser={browser} />
        }
      </Loaded>
    </Step>
  );
}

const families = { chromium: "Chromium, Chrome, Edge or Brave", firefox: browserNames.firefox };

function Installed({ browser }: { browser: Browser }) {
  const saved = useQuery(choicesQuery).data?.browser;
  const choose = useChoose();
  const options = (["chromium", "firefox"] as const).map((value) => {
    const disabled = !browser.installed.includes(value);
    return {
      value,
      disabled,
      name: families[value],
      about: disabled ? "Not found on this computer" : "Found, and ready to use",
    };
  });
  return (
    <>
      <Choices
        label="Browser to open"
        value={(choose.isPending ? choose.variables.browser : saved) ?? browser.kind ?? "chromium"}
        options={options}
        onChange={(next) => choose.mutate({ browser: next })}
      />
      <Failure error={choose.error} />
      <p className="text-muted text-sm">
        Errand can also work in your everyday browser, with your own tabs. Settings shows how, under Browser.
      </p>
    </>
  );
}

/** Coming back to the window looks again too. */
export function NoBrowser({ browser }: { browser: Browser }) {
  const { refetch } = useQuery(browserQuery);
  const open = useMutation({ mutationFn: openLink });
  return (
    <>
      <Notice tone="caution">
        <Sentence>{browser.problem}</Sentence>
      </Notice>
      <div className="flex flex-wrap gap-2">
        <Button icon={ExternalLink} onPress={() => open.mutate("https://www.mozilla.org/firefox/")}>
          Get Firefox
        </Button>
        <Button icon={ExternalLink} onPress={() => open.mutate("https://www.google.com/chrome/")}>
          Get Chrome
        </Button>
        <Button onPress={() => refetch()}>Look again</Button>
      </div>
      <Failure error={open.error} />
    </>
  );
}
