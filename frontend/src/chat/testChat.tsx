import { act, screen } from "@testing-library/react";
import { serve, show } from "../testing/harness";
import { aModel, aRun } from "../testing/records";
import { ChatView } from "./ChatView";

export const tabs = [
  { id: 4, title: "Basket", site: "shop.example", url: "https://shop.example/" },
  { id: 9, title: "Inbox", site: "mail.example", url: "https://mail.example/" },
];

/** Shows Chat at a place, before a backend with no history. The writes leave out the copies of the draft. */
export function chat(routes: Parameters<typeof serve>[0] = {}, place = "chat") {
  location.hash = place;
  const writes = serve({
    "GET /ui/conversations": () => [],
    "GET /ui/conversations/r1": () => [aRun()],
    "GET /v1/runs/r1/events": () => [],
    "GET /ui/draft": () => ({ text: "" }),
    "PUT /ui/draft": () => ({}),
    "GET /v1/cards": () => [],
    "GET /ui/about": () => ({ demos: [] }),
    "GET /ui/browser": () => ({ installed: ["firefox"], running: true, profiles: [], tabs }),
    "GET /ui/model": () => aModel(),
    "GET /ui/settings": () => ({ planner: {} }),
    "POST /v1/runs": () => aRun(),
    ...routes,
  });
  const { client } = show(<ChatView visits={0} onOpenSettings={() => {}} />);
  return {
    writes: () => writes.filter(({ route }) => route !== "PUT /ui/draft"),
    drafts: () => writes.filter(({ route }) => route === "PUT /ui/draft").map(({ body }) => body),
    /** Does what news of a change does in the window. */
    refresh: () => act(() => client.invalidateQueries()),
  };
}

export const box = () => screen.getByRole("textbox", { name: "Goal" });
