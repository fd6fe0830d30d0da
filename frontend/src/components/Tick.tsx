import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { CheckboxButton, CheckboxField } from "react-aria-components";

interface Props {
  isSelected: boolean;
  /** Without it, the box only shows its state. */
  onChange?: (selected: boolean) => void;
  children: ReactNode;
}

export function Tick({ isSelected, onChange, children }: Props) {
  return (
    <CheckboxField isSelected={isSelected} isReadOnly={!onChange} onChange={onChange}>
      <CheckboxButton className="group/tick relative flex items-start gap-2.5 font-medium">
        <span className="mt-[3px] grid size-4 shrink-0 place-items-center rounded-sm border border-muted bg-surface text-on-accent outline-accent outline-offset-2 group-data-selected/tick:border-accent group-data-selected/tick:bg-accent group-data-focus-visible/tick:outline-2">
          {isSelected && <Check size={12} strokeWidth={3} />}
        </span>
        <span className="min-w-0">{children}</span>
      </CheckboxButton>
    </CheckboxField>
  );
}
