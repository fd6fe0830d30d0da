import { type ReactNode, useMemo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { reveal } from "../../components/Text";
import "./markdown.css";
import { NoLink, PageLink, webAddress } from "./PageLink";

/** A model's heading must not pass for one of the window's own. */
const Heading = ({ children }: { children?: ReactNode }) => <p className="font-semibold">{children}</p>;

const fixed: Components = {
  h1: Heading,
  h2: Heading,
  h3: Heading,
  h4: Heading,
  h5: Heading,
  h6: Heading,
  // Loading an image is a request, whose address a fooled model could fill with what it has read.
  img: ({ src, alt }) => <NoLink url={String(src ?? "")}>{alt}</NoLink>,
  input: ({ checked }) => <span>{checked ? "☑" : "☐"}</span>,
};

/**
 * A result, which a fooled model may have written. HTML stays text, and only
 * the `known` addresses become links: any other could carry data out.
 */
export function Markdown({ known, children }: { known: string[]; children: string }) {
  const addresses = known.flatMap((url) => webAddress(url)?.href ?? []).join(" ");
  return useMemo(() => {
    const a: Components["a"] = ({ href = "", children: words }) => {
      if (href.startsWith("#")) return words; // a footnote's
      // The parser makes a link of a bare address too, and that needs no saying twice.
      const bare =
        typeof words === "string" && ["", "mailto:", "http://"].some((lead) => lead + words === href);
      const address = webAddress(href)?.href;
      if (address && addresses.split(" ").includes(address))
        return <PageLink url={href}>{!bare && words}</PageLink>;
      return bare ? words : <NoLink url={href}>{words}</NoLink>;
    };
    return (
      <div dir="auto" className="markdown">
        <ReactMarkdown
          remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
          urlTransform={(url) => url}
          components={{ ...fixed, a }}
        >
          {reveal(children)}
        </ReactMarkdown>
      </div>
    );
  }, [addresses, children]);
}
