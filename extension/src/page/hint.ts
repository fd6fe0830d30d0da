// A last resort for the name of a control.

const NO_MEANING =
  /^(icons?|ico|btn|button|fa[bslr]?|bi|mdi|svg|img|images?|js|ui|mui|css|root|link|solid|regular|outlined?|small|large|sm|md|lg|png|jpe?g|gif|material|glyphicon|lucide|primary|default|active|input|field|wrapper|container)$/;

/** A guess at what a nameless control is, from the names that its programmers gave it and its icon. */
export function hintOf(el: Element): string {
  const icon = el.querySelector("svg, i, img, span[class]");
  const file = (address?: string | null) =>
    address?.startsWith("data:") ? "" : address?.split(/[/#]/).at(-1);
  const sources = [
    el.getAttribute("name"),
    icon?.getAttribute("data-icon") ?? icon?.getAttribute("data-testid"),
    file(icon?.querySelector("use")?.getAttribute("href") ?? (icon ?? el).getAttribute("src")),
    icon?.getAttribute("class"),
    el.getAttribute("data-testid"),
    el.getAttribute("id"),
    el.getAttribute("class"),
    file(el.getAttribute("href")?.replace(/\/?(\?.*)?$/, "")),
  ];
  for (const source of sources) {
    const words = (source ?? "")
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .split(/[^a-z0-9]+/);
    const meant = [...new Set(words)].filter((w) => /^[a-z]{2,}\d?$/.test(w) && !NO_MEANING.test(w));
    if (meant.length) return meant.slice(0, 3).join(" ");
  }
  return "";
}
