import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button as AriaButton, type ButtonProps } from "react-aria-components";
import { Spinner } from "./Spinner";

const tones = {
  primary: "bg-accent text-on-accent shadow-low enabled:hover:brightness-110",
  plain: "border border-edge bg-surface shadow-low hover:not-disabled:bg-sunken",
  quiet: "text-muted enabled:hover:bg-sunken enabled:hover:text-ink",
  danger: "bg-danger text-canvas shadow-low enabled:hover:brightness-110",
};

const sizes = {
  small: "h-7 px-2 text-xs",
  medium: "h-8 px-3 text-sm",
  large: "h-9 min-w-24 px-4 text-base",
  square: "size-8",
};

interface Look {
  tone?: keyof typeof tones;
  size?: keyof typeof sizes;
}

export function buttonClass({ tone = "plain", size = "medium" }: Look = {}): string {
  return `inline-flex shrink-0 cursor-default select-none items-center justify-center gap-1.5 whitespace-nowrap rounded-lg font-medium disabled:opacity-45 motion-safe:transition-opacity ${tones[tone]} ${sizes[size]}`;
}

interface Props extends Look, Omit<ButtonProps, "className" | "children"> {
  icon?: LucideIcon;
  children?: ReactNode;
}

export function Button({ tone, size, icon: Icon, children, ...props }: Props) {
  return (
    <AriaButton {...props} className={buttonClass({ tone, size })}>
      {props.isPending ? <Spinner /> : Icon && <Icon size={size === "square" ? 16 : 14} />}
      {children}
    </AriaButton>
  );
}
