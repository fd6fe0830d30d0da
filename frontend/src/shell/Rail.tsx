import { CircleHelp, type LucideIcon, MessageSquare, ScrollText, Settings } from "lucide-react";
import { Button } from "react-aria-components";
import { count } from "../components/format";
import { Mark } from "../components/Mark";
import type { View } from "./place";
import { laterViews } from "./views";

const itemClass =
  "relative flex w-14 select-none flex-col items-center gap-1 rounded-lg pt-2 pb-1.5 font-medium text-[11px] leading-4 -outline-offset-2";

interface Props {
  view: View;
  /** How many cards wait for an answer. */
  waiting: number;
  onOpen: (view: View) => void;
}

export function Rail({ view, waiting, onOpen }: Props) {
  const link = (to: View) => ({ current: view === to, onPress: () => onOpen(to) });
  return (
    <nav
      aria-label="Views"
      className="flex shrink-0 flex-col items-center gap-1 overflow-y-auto border-r bg-rail p-2"
    >
      <div className="mt-1.5 mb-2.5">
        <Mark size={36} />
      </div>
      <Item name="Chat" icon={MessageSquare} waiting={waiting} {...link("chat")} />
      <Item name="Activity" icon={ScrollText} {...link("activity")} />
      <div className="flex-1" />
      {laterViews.help && <Item name="Help" icon={CircleHelp} {...link("help")} />}
      <Item name="Settings" icon={Settings} {...link("settings")} />
    </nav>
  );
}

interface ItemProps {
  name: string;
  icon: LucideIcon;
  current: boolean;
  waiting?: number;
  onPress: () => void;
}

function Item({ name, icon: Icon, current, waiting = 0, onPress }: ItemProps) {
  return (
    <Button
      aria-current={current ? "page" : undefined}
      aria-label={waiting > 0 ? `${name}, ${count(waiting, "card")} waiting` : undefined}
      onPress={onPress}
      className={`${itemClass} ${current ? "bg-surface shadow-low ring ring-line" : "text-muted hover:bg-line/60 hover:text-ink"}`}
    >
      <Icon size={18} strokeWidth={1.75} className={current ? "text-accent" : undefined} />
      {name}
      {waiting > 0 && (
        <span className="absolute top-0.5 right-1.5 min-w-4 rounded-full bg-signal px-1 font-semibold text-[10px] text-on-signal">
          {waiting}
        </span>
      )}
    </Button>
  );
}
