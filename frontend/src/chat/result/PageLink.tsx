import { useMutation } from "@tanstack/react-query";
import { ArrowUpRight } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { openLink } from "../../api/native";
import { reveal } from "../../components/Text";

/** An http or https address as a browser reads it. One with a user name could pass for another host. */
export function webAddress(text: string): URL | undefined {
  try {
    const url = new URL(text);
    return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
  } catch {
    return undefined;
  }
}

/** Words, and the address that they would have led to, as text. */
export function NoLink({ url, children }: { url: string; children?: ReactNode }) {
  return (
    <>
      {children}
      {children && " "}
      <bdi dir="ltr" className="wrap-anywhere text-muted">
        {children ? `(${reveal(url)})` : reveal(url)}
      </bdi>
    </>
  );
}

/** A link that always shows its real host, and opens in the user's browser. */
export function PageLink({ url, children }: { url: string; children?: ReactNode }) {
  const opening = useMutation({ mutationFn: openLink });
  const address = webAddress(url);
  if (!address) return <NoLink url={url}>{children}</NoLink>;
  const open = (event: MouseEvent) => {
    event.preventDefault();
    if (event.button < 2) opening.mutate(address.href);
  };
  return (
    <>
      <a
        href={address.href}
        title={address.href}
        rel="noreferrer"
        draggable={false}
        onClick={open}
        onAuxClick={open}
        className="wrap-anywhere group/link rounded-sm"
      >
        {children && (
          <>
            <bdi className="font-medium text-accent underline decoration-accent/40 underline-offset-2 group-hover/link:decoration-accent">
              {children}
            </bdi>{" "}
          </>
        )}
        <bdi
          dir="ltr"
          className={children ? "text-muted text-xs" : "font-medium text-accent underline underline-offset-2"}
        >
          {address.host}
          {!children && address.pathname !== "/" && address.pathname}
          <ArrowUpRight size={12} className="ml-0.5 inline align-[-1px]" />
        </bdi>
      </a>
      {opening.error && (
        <span role="alert" className="ml-1 text-danger text-xs">
          {opening.error.message}
        </span>
      )}
    </>
  );
}
