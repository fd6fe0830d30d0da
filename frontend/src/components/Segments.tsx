import { Label, RadioButton, RadioField, RadioGroup } from "react-aria-components";

interface Props<T> {
  label: string;
  /** Leaves the label to screen readers, where a Row says what is chosen. */
  hideLabel?: boolean;
  value: T;
  options: { value: T; name: string; disabled?: boolean }[];
  onChange: (value: T) => void;
}

/** A choice of one among a few, all in view. */
export function Segments<T extends string>({ label, hideLabel, value, options, onChange }: Props<T>) {
  return (
    <RadioGroup
      orientation="horizontal"
      value={value}
      onChange={(next) => onChange(next as T)}
      className="relative flex flex-col items-start gap-1"
    >
      <Label className={hideLabel ? "sr-only" : "font-medium text-muted text-xs"}>{label}</Label>
      <div className="flex flex-wrap gap-0.5 rounded-lg bg-sunken p-0.5">
        {options.map((option) => (
          <RadioField key={option.value} value={option.value} isDisabled={option.disabled}>
            <RadioButton className="relative flex h-7 select-none items-center rounded-md px-3 font-medium text-muted text-sm outline-accent data-hovered:text-ink data-selected:bg-surface data-selected:text-ink data-disabled:opacity-45 data-selected:shadow-low data-focus-visible:outline-2 data-selected:ring data-selected:ring-edge">
              {option.name}
            </RadioButton>
          </RadioField>
        ))}
      </div>
    </RadioGroup>
  );
}
