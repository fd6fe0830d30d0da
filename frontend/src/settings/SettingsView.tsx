import { useQuery } from "@tanstack/react-query";
import { aboutQuery, choicesQuery, modelQuery } from "../api/queries";
import { Failure } from "../components/Notice";
import { Page, Section } from "../components/Page";
import { Loading } from "../components/Spinner";
import { Text } from "../components/Text";
import { BrowserChoice } from "./BrowserChoice";
import { Clients } from "./Clients";
import { FoundServers } from "./FoundServers";
import { InUse } from "./InUse";
import { OwnModels } from "./OwnModels";
import { OwnBrowsers } from "./own/OwnBrowsers";
import { Permissions } from "./permissions/Permissions";
import { namesServer } from "./planner";
import { SearchChoice } from "./SearchChoice";
import { ServerForm } from "./ServerForm";

export function SettingsView() {
  const about = useQuery(aboutQuery).data;
  return (
    <Page title="Settings" about="Errand uses only models that run on this computer.">
      <Sections />
      {about && (
        <p className="text-muted text-xs">
          Errand {about.version} · Data in <Text>{about.home}</Text>
          {about.temporary && ", erased on exit"}
        </p>
      )}
    </Page>
  );
}

function Sections() {
  const model = useQuery(modelQuery);
  const choices = useQuery(choicesQuery);
  const failed = [model, choices].find((query) => query.isLoadingError);
  if (failed) return <Failure error={failed.error} retry={failed.refetch} />;
  if (!model.data || !choices.data) return <Loading>Looking for models…</Loading>;

  const { planner, browser, search } = choices.data;
  return (
    <>
      <InUse model={model.data} planner={planner} />
      <FoundServers servers={model.data.servers} planner={planner} />
      <OwnModels model={model.data} overridden={namesServer(planner)} />
      <Section title="Another server" about="For one that Errand did not find, such as on another port.">
        <ServerForm key={JSON.stringify(planner)} saved={planner} />
      </Section>
      <Permissions />
      <BrowserChoice chosen={browser} />
      <OwnBrowsers />
      <SearchChoice saved={search} />
      <Clients />
    </>
  );
}
