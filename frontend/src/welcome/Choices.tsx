import { RadioButton, RadioField, RadioGroup } from "react-aria-components";

interface Props<T> {
  label: string;
  value: T;
  options: { value: T; name: string; about: string; disabled?: boolean }[];
  isDisabled?: boolean;
  onChange: (value: T) => void;
}

/** A choice of one among a few that each need a line of explanation. */
export function Choices<T extends string>({ label, value, options, isDisabled, onChange }: Props<T>) {
  return (
    <RadioGroup
      aria-label={label}
      value={value}
      isDisabled={isDisabled}
      onChange={(next) => onChange(next as T)}
      className="flex flex-col gap-2"
    >
      {options.map(({ value, name, about, disabled }) => (
        <RadioField key={value} value={value} isDisabled={disabled}>
          <RadioButton className="panel group/choice relative flex select-none items-center gap-3.5 px-4 py-2.5 outline-accent outline-offset-2 data-hovered:border-edge data-selected:border-accent! data-disabled:bg-transparent data-disabled:text-muted data-disabled:shadow-none data-focus-visible:outline-2">
            <span className="size-4 shrink-0 rounded-full border border-control group-data-selected/choice:border-5 group-data-selected/choice:border-accent" />
            <span className="min-w-0">
              <span className="block font-medium">{name}</span>{" "}
              <span className="block text-muted text-sm">{about}</span>
            </span>
          </RadioButton>
        </RadioField>
      ))}
    </RadioGroup>
  );
}
