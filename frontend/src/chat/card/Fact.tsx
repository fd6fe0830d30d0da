import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { CardText, LongText } from "../../components/Text";

interface Props {
  icon: LucideIcon;
  lead: string;
  children: ReactNode;
}

export function Fact({ icon: Icon, lead, children }: Props) {
  return (
    <p data-line className="flex gap-2 text-sm">
      <Icon size={14} className="mt-[3px] shrink-0 text-muted" />
      <span className="min-w-0">
        <span className="text-muted">{lead}</span>{" "}
        {typeof children === "string" ? <LongText as={CardText}>{children}</LongText> : children}
      </span>
    </p>
  );
}

/** An address whose host stands out and is never cut short, since its end says whose it is. */
export function Address({ children }: { children: string }) {
  const [, scheme, host, rest = children] = /^([^/]*\/\/)([^/?#]*)(.*)$/s.exec(children) ?? [];
  return (
    <span dir="ltr" className="wrap-anywhere">
      {scheme}
      <span className="font-semibold">{host}</span>
      <LongText limit={100} as={CardText}>
        {rest}
      </LongText>
    </span>
  );
}
