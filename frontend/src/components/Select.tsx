import { Check, ChevronsUpDown } from "lucide-react";
import {
  Select as AriaSelect,
  Button,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
  SelectValue,
} from "react-aria-components";

interface Props<T> {
  label: string;
  /** Leaves the label to screen readers, where a Row or the value itself says what is chosen. */
  hideLabel?: boolean;
  value: T;
  options: { value: T; name: string; disabled?: boolean }[];
  isDisabled?: boolean;
  onChange: (value: T) => void;
}

/** Stands in a list until the user has chosen. No real option has such a value. */
export const unchosen = { value: "\0", name: "Choose…", disabled: true };

/** A choice of one among more than Segments can show. */
export function Select<T extends string>({
  label,
  hideLabel,
  value,
  options,
  isDisabled,
  onChange,
}: Props<T>) {
  return (
    <AriaSelect
      value={value}
      isDisabled={isDisabled}
      onChange={(next) => onChange(next as T)}
      className="relative flex min-w-0 flex-col gap-1"
    >
      <Label className={hideLabel ? "sr-only" : "font-medium text-muted text-xs"}>{label}</Label>
      <Button className="flex h-8 min-w-28 items-center justify-between gap-2 rounded-lg border border-edge bg-surface pr-2 pl-2.5 text-sm shadow-low enabled:hover:bg-sunken disabled:opacity-45">
        <SelectValue className="truncate">{({ selectedText }) => selectedText}</SelectValue>
        <ChevronsUpDown size={14} className="shrink-0 text-muted" />
      </Button>
      <Popover offset={4} className="popover min-w-(--trigger-width) max-w-sm overflow-y-auto">
        <ListBox className="outline-none">
          {options.map(({ value, name, disabled }) => (
            <ListBoxItem key={value} id={value} textValue={name} isDisabled={disabled} className="menu-item">
              {({ isSelected }) => (
                <>
                  <bdi className="min-w-0 flex-1 truncate">{name}</bdi>
                  <Check size={14} className={isSelected ? "text-accent" : "invisible"} />
                </>
              )}
            </ListBoxItem>
          ))}
        </ListBox>
      </Popover>
    </AriaSelect>
  );
}
