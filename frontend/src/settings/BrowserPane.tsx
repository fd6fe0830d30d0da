import { useQuery } from "@tanstack/react-query";
import { choicesQuery } from "../api/queries";
import { Loaded } from "../components/Loaded";
import { BrowserChoice } from "./BrowserChoice";
import { OwnBrowsers } from "./own/OwnBrowsers";
import { SearchChoice } from "./SearchChoice";

export function BrowserPane() {
  return (
    <Loaded query={useQuery(choicesQuery)}>
      {({ browser, search }) => (
        <>
          <BrowserChoice chosen={browser} />
          <OwnBrowsers />
          <SearchChoice saved={search} />
        </>
      )}
    </Loaded>
  );
}
