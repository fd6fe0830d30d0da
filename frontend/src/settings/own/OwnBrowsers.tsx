import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { http } from "../../api/client";
import { ownBrowsersQuery } from "../../api/queries";
import { useCommand } from "../../api/useCommand";
import { Button } from "../../components/Button";
import { Failure, Notice } from "../../components/Notice";
import { Section } from "../../components/Page";
import { Loading } from "../../components/Spinner";
import { Sentence } from "../../components/Text";
import { AttachDialog } from "./AttachDialog";
import { Guide } from "./Guide";
import { ProfileRow } from "./ProfileRow";

/** Sets up the browsers that the user runs, and lists the profiles that have linked. */
export function OwnBrowsers() {
  const { data: own, error, refetch } = useQuery(ownBrowsersQuery);
  const [attaching, setAttaching] = useState(false);
  const setUp = useCommand(async (on: boolean) => {
    await (on ? http.POST("/ui/own/register", { body: {} }) : http.POST("/ui/own/unregister"));
  }, ownBrowsersQuery);

  const installs = own?.installs ?? [];
  const registered = installs.filter((install) => install.registered === "yes");
  const missing = installs.filter((install) => install.registered !== "yes");
  const names = new Intl.ListFormat("en").format(missing.map(({ name }) => name));

  return (
    <Section
      title="Your own browser"
      about="With Errand's extension in it, runs can use your real tabs and sign-ins."
    >
      {!own && (error ? <Failure error={error} retry={refetch} /> : <Loading>Looking for browsers…</Loading>)}
      {own?.barred && (
        <p className="panel p-4 text-muted text-sm">
          This Errand works in a throw-away browser alone. Start Errand the usual way to use your own.
        </p>
      )}
      {own && !own.barred && (
        <div className="panel divide-y *:p-4">
          {own.profiles.map((profile) => (
            <ProfileRow key={profile.id} profile={profile} />
          ))}
          {own.problems.map((problem) => (
            <div key={problem}>
              <Notice tone="caution">
                <Sentence>{problem}</Sentence>
              </Notice>
            </div>
          ))}
          {(missing.length > 0 || installs.length === 0) && (
            <div className="flex items-center gap-4">
              <p className="flex-1 text-sm">
                {names
                  ? `Lets the extension in ${names} reach this app. You install the extension next.`
                  : "Errand found no Firefox, Chrome, Chromium, Edge or Brave."}
                {missing.some((install) => install.registered === "elsewhere") &&
                  " An Errand with another data folder has that link now, and this takes it over."}
              </p>
              <Button
                tone="primary"
                isPending={setUp.isPending && setUp.variables}
                onPress={() => setUp.mutate(true)}
              >
                Set up my browsers
              </Button>
            </div>
          )}
          {registered.length > 0 && <Guide installs={registered} folded={own.profiles.length > 0} />}
          <div className="flex flex-wrap justify-between p-2!">
            <Button tone="quiet" size="small" onPress={() => setAttaching(true)}>
              Attach to a Firefox started with --marionette…
            </Button>
            {registered.length > 0 && (
              <Button tone="quiet" size="small" onPress={() => setUp.mutate(false)}>
                Unlink all browsers
              </Button>
            )}
          </div>
        </div>
      )}
      <Failure error={setUp.error} />
      {attaching && <AttachDialog onClose={() => setAttaching(false)} />}
    </Section>
  );
}
