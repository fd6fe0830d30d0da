import { useQuery } from "@tanstack/react-query";
import { AppWindow, Check, ChevronDown, CircleSlash, Globe, Link, type LucideIcon, Play } from "lucide-react";
import { useState } from "react";
import {
  Button,
  Header,
  Menu,
  MenuItem,
  type MenuItemProps,
  MenuSection,
  MenuTrigger,
  Popover,
  Separator,
} from "react-aria-components";
import { aboutQuery } from "../api/queries";
import type { Demo } from "../api/types";
import { browserNames } from "../components/format";
import { Spinner } from "../components/Spinner";
import { AddressDialog } from "./AddressDialog";
import type { WorkingTab } from "./useWorkingTab";

const headerClass = "px-2 pt-1.5 pb-1 font-medium text-muted text-xs";

/** Shows the tab on which the next goal starts, and picks or opens another. */
export function TabChip({ working, onTry }: { working: WorkingTab; onTry: (demo: Demo) => void }) {
  const { browser, tab, opening } = working;
  const demos = useQuery(aboutQuery).data?.demos ?? [];
  const [asking, setAsking] = useState(false);
  const Icon = tab ? Globe : CircleSlash;

  return (
    <>
      <MenuTrigger onOpenChange={(open) => open && working.refresh()}>
        <Button className="flex h-7 min-w-0 select-none items-center gap-1.5 whitespace-nowrap rounded-lg bg-sunken px-2 text-muted text-xs hover:bg-line">
          {opening ? <Spinner /> : <Icon size={14} className="shrink-0" />}
          Working on{" "}
          <bdi className="max-w-64 truncate font-medium text-ink">
            {opening ? "Opening…" : tab ? tab.title || tab.site : "No page"}
          </bdi>{" "}
          {tab?.title && !opening && <bdi className="max-w-48 truncate">{tab.site}</bdi>}
          <ChevronDown size={13} className="shrink-0" />
        </Button>
        <Popover
          placement="top start"
          className="flex w-96 rounded-xl border bg-surface shadow-high motion-safe:animate-arrive"
        >
          <Menu className="min-w-0 flex-1 overflow-y-auto p-1.5 outline-none">
            <MenuSection
              selectionMode="single"
              selectedKeys={[tab?.id ?? "none"]}
              disallowEmptySelection
              shouldCloseOnSelect
            >
              <Header className={headerClass}>Start on</Header>
              {browser?.tabs.map(({ id, title, site }) => (
                <Choice
                  key={id}
                  id={id}
                  icon={Globe}
                  name={title || site}
                  note={site}
                  onAction={() => working.pick(id)}
                />
              ))}
              <Choice
                id="none"
                icon={CircleSlash}
                name="No page"
                note="Name the site in your goal"
                onAction={() => working.pick("none")}
              />
            </MenuSection>
            <Separator className="mx-2 my-1.5 border-t" />
            <Choice
              icon={Link}
              name="Open an address…"
              isDisabled={!!opening}
              onAction={() => setAsking(true)}
            />
            <Choice
              icon={AppWindow}
              name={
                browser?.running
                  ? "Open a new tab"
                  : `Open ${browser?.kind ? browserNames[browser.kind] : "the browser"}`
              }
              isDisabled={!!opening}
              onAction={() => working.open({})}
            />
            {demos.length > 0 && (
              <MenuSection className="mt-1">
                <Header className={headerClass}>Try a demo</Header>
                {demos.map((demo) => (
                  <Choice
                    key={demo.id}
                    icon={Play}
                    name={demo.name}
                    isDisabled={!!opening}
                    onAction={() => onTry(demo)}
                  />
                ))}
              </MenuSection>
            )}
          </Menu>
        </Popover>
      </MenuTrigger>
      {asking && <AddressDialog onOpen={(url) => working.open({ url })} onClose={() => setAsking(false)} />}
    </>
  );
}

interface ChoiceProps extends Pick<MenuItemProps, "id" | "onAction" | "isDisabled"> {
  icon: LucideIcon;
  name: string;
  note?: string;
}

function Choice({ icon: Icon, name, note, ...props }: ChoiceProps) {
  return (
    <MenuItem
      {...props}
      textValue={name}
      className="flex h-8 cursor-default items-center gap-2 rounded-lg px-2 text-sm outline-none data-focused:bg-sunken data-disabled:opacity-45"
    >
      {({ isSelected }) => (
        <>
          <Icon size={15} className="shrink-0 text-muted" />
          <bdi className="truncate">{name}</bdi>{" "}
          {note && <bdi className="max-w-1/2 shrink-0 truncate text-muted text-xs">{note}</bdi>}
          {isSelected && <Check size={15} className="ml-auto shrink-0 text-accent" />}
        </>
      )}
    </MenuItem>
  );
}
