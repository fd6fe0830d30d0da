import type { UseQueryResult } from "@tanstack/react-query";
import { Check, ChevronDown, type LucideIcon, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import {
  Autocomplete,
  Button,
  DialogTrigger,
  Input,
  ListBox,
  ListBoxItem,
  Popover,
  TextField,
} from "react-aria-components";
import { Failure } from "../components/Notice";
import { reveal } from "../components/Text";

export interface Option {
  id: string;
  name: string;
  note?: string;
}

/** More options than these are reached by typing. */
const mostOptions = 50;

interface Props {
  label: string;
  icon: LucideIcon;
  chosen?: Option;
  /** A hook that gives the options for what was typed. It runs only while the picker is open. */
  useOptions: (find: string) => UseQueryResult<Option[]>;
  onChange: (id?: string) => void;
}

/** One filter: a button that says what is chosen, and opens a list to search. */
export function Picker({ label, icon: Icon, chosen, useOptions, onChange }: Props) {
  const [isOpen, setOpen] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);
  const look = chosen
    ? "border-transparent bg-accent-soft text-accent"
    : "border-edge bg-surface shadow-low hover:bg-sunken";
  return (
    <div
      className={`flex h-8 min-w-0 max-w-64 rounded-lg border font-medium text-sm ${chosen ? "" : "shrink-0"} ${look}`}
    >
      <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
        <Button
          ref={trigger}
          aria-label={chosen ? `${label}: ${chosen.name}` : undefined}
          className={`flex min-w-0 items-center gap-1.5 rounded-lg pl-2.5 ${chosen ? "pr-0.5" : "pr-2"}`}
        >
          <Icon size={14} className={`shrink-0 ${chosen ? "" : "text-muted"}`} />
          <bdi className="truncate">{chosen ? reveal(chosen.name) : label}</bdi>
          {!chosen && <ChevronDown size={14} className="shrink-0 text-muted" />}
        </Button>
        <Popover
          aria-label={`Filter by ${label.toLowerCase()}`}
          placement="bottom start"
          offset={6}
          className="popover flex w-80 flex-col outline-none"
        >
          <Options
            label={label}
            chosen={chosen}
            useOptions={useOptions}
            onChange={(id) => {
              setOpen(false);
              onChange(id);
            }}
          />
        </Popover>
      </DialogTrigger>
      {chosen && (
        <Button
          aria-label={`Any ${label.toLowerCase()}`}
          onPress={() => {
            trigger.current?.focus(); // this button is about to go
            onChange(undefined);
          }}
          className="grid w-7 shrink-0 place-items-center rounded-lg hover:text-ink"
        >
          <X size={14} />
        </Button>
      )}
    </div>
  );
}

function Options({ label, chosen, useOptions, onChange }: Omit<Props, "icon">) {
  const [find, setFind] = useState("");
  const { data, error, refetch } = useOptions(find);
  const what = label.toLowerCase();
  return (
    <Autocomplete inputValue={find} onInputChange={setFind}>
      <TextField
        aria-label={`Find a ${what}`}
        autoFocus
        maxLength={200}
        className="-mx-1 mb-1 border-b px-3.5"
      >
        <Input
          role="combobox"
          aria-expanded
          placeholder={`Find a ${what}…`}
          className="h-9 w-full text-sm outline-none"
        />
      </TextField>
      <ListBox
        aria-label={`${label}s`}
        items={data?.slice(0, mostOptions) ?? []}
        dependencies={[chosen]}
        selectionMode="single"
        selectedKeys={chosen ? [chosen.id] : []}
        // Choosing the chosen one again takes it back.
        onSelectionChange={(ids) => onChange([...ids].map(String)[0])}
        escapeKeyBehavior="none"
        shouldFocusOnHover
        className="max-h-72 min-h-0 overflow-y-auto outline-none"
      >
        {({ id, name, note }) => (
          <ListBoxItem id={id} textValue={name} className="menu-item">
            <bdi className="min-w-0 flex-1 truncate">{reveal(name)}</bdi>{" "}
            {note && <span className="shrink-0 text-muted text-xs">{note}</span>}
            {id === chosen?.id && <Check size={14} className="shrink-0 text-accent" />}
          </ListBoxItem>
        )}
      </ListBox>
      <Failure error={error} retry={refetch} />
      {!data && !error && <Aside>Loading…</Aside>}
      {data?.length === 0 && <Aside>{find ? `No ${what} matches.` : `No ${what} to choose from.`}</Aside>}
      {data && data.length >= mostOptions && (
        <Aside>The latest {mostOptions}. Type to find an earlier one.</Aside>
      )}
    </Autocomplete>
  );
}

function Aside({ children }: { children: ReactNode }) {
  return (
    <p role="status" className="px-2.5 py-2 text-muted text-xs">
      {children}
    </p>
  );
}
