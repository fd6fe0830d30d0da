import type { ReactNode } from "react";
import { Button, type ButtonProps } from "react-aria-components";
import { Spinner } from "../components/Spinner";

const tones = {
  primary: "bg-accent text-on-accent",
  plain: "border border-edge bg-surface data-pressed:bg-sunken",
};

interface Props extends Omit<ButtonProps, "className" | "children"> {
  tone?: keyof typeof tones;
  children: ReactNode;
}

/** A button for a thumb. It fills its place. */
export function Tap({ tone = "plain", children, ...props }: Props) {
  return (
    <Button
      {...props}
      className={`flex min-h-12 w-full select-none items-center justify-center gap-2 rounded-xl px-3 py-2 font-semibold shadow-low transition-opacity disabled:opacity-45 data-pressed:brightness-95 ${tones[tone]}`}
    >
      {props.isPending && <Spinner />}
      {children}
    </Button>
  );
}
