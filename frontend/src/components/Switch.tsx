import type { ReactNode } from "react";
import { SwitchButton, SwitchField, Text } from "react-aria-components";
import { Cell } from "./Rows";

interface Props {
  label: string;
  about?: ReactNode;
  isSelected: boolean;
  isDisabled?: boolean;
  onChange: (selected: boolean) => void;
}

/** Something that is on or off, and takes effect at once. */
export function Switch({ label, about, ...props }: Props) {
  return (
    <SwitchField {...props}>
      <SwitchButton className="group/switch relative flex select-none items-center justify-between gap-6 font-medium data-disabled:text-muted">
        {label}
        <span className="h-5 w-9 shrink-0 rounded-full bg-control p-0.5 outline-accent outline-offset-2 transition-colors group-data-selected/switch:bg-accent group-data-disabled/switch:opacity-45 group-data-focus-visible/switch:outline-2">
          <span className="block size-4 rounded-full bg-surface shadow-low transition-transform dark:bg-ink dark:group-data-selected/switch:bg-on-accent group-data-selected/switch:translate-x-4" />
        </span>
      </SwitchButton>
      {about && (
        <Text slot="description" className="block pr-15 text-muted text-sm">
          {about}
        </Text>
      )}
    </SwitchField>
  );
}

/** A Switch as a row of a Group. Its children go below it: a Failure, or what the switch reveals. */
export function SwitchRow({ children, ...props }: Props & { children?: ReactNode }) {
  return (
    <Cell>
      <Switch {...props} />
      {children}
    </Cell>
  );
}
