// Turns samples into the Markdown table.

const FIGURES = {
  tools: "Tool definitions, tokens",
  first: "First snapshot, tokens",
  controls: "Snapshot of controls alone, tokens",
  whole: "All parts, tokens",
  snapshot: "Snapshot again, ms",
  open: "Open and first snapshot, ms",
  click: "Click with its outcome, ms",
  form: "20-field form, ms",
};

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** The median on each page, then the geometric mean of those, so that no one long page decides a ratio. */
function summarise(samples, server, figure) {
  const own = samples.filter((sample) => sample.server === server && sample.figure === figure);
  if (own.length === 0) return undefined;
  const pages = [...Map.groupBy(own, (sample) => sample.page).values()];
  const logs = pages.map((page) => Math.log(median(page.map((sample) => sample.value))));
  return Math.exp(logs.reduce((sum, log) => sum + log) / logs.length);
}

export function table(servers, samples, failures) {
  // A figure with a failed trial would cover other pages than its neighbours, so it is withheld.
  const failed = (server, figure) =>
    failures.some((failure) => failure.server === server && failure.figures.includes(figure));
  function cell(server, figure) {
    if (failed(server, figure)) return "failed";
    const value = summarise(samples, server, figure);
    if (value === undefined) return "–";
    const against = figure === "controls" ? "first" : figure;
    const base = failed("playwright", against) ? undefined : summarise(samples, "playwright", against);
    return Math.round(value).toLocaleString("en") + (base ? ` (${(value / base).toFixed(2)})` : "");
  }
  const rows = [
    ["Figure", ...servers.map((server) => server.title)],
    ["---", ...servers.map(() => "---:")],
    ...Object.entries(FIGURES).map(([figure, title]) => [
      title,
      ...servers.map(({ key }) => cell(key, figure)),
    ]),
  ];
  return rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
}
