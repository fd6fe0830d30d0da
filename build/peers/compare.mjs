// Puts each browser server through the same trials, and prints the comparison. build/peers.sh starts this.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { offlineBrowser, run, SERVERS } from "./servers.mjs";
import { COUNTER, FIELDS, generatedPages, SUBMIT, savedPages, serve } from "./site.mjs";
import { table } from "./table.mjs";

const USAGE = `Usage: build/peers.sh [flags]

  --pages DIR      saved pages, as NAME.html or NAME/source.html (default: three generated pages)
  --repeat N       how often each trial is run (default: 5)
  --only A,B       some of: ${Object.keys(SERVERS).join(", ")}
  --chromium FILE  the browser (default: Chromium or Chrome from the PATH)
  --errand FILE    the program (default: build/bin/errand)
  --json FILE      also write every sample to FILE

Exits 1 if a call fails, a click has no outcome or a field arrives wrong.`;

function readOptions() {
  const string = { type: "string" };
  const { values } = parseArgs({
    options: {
      peers: string,
      pages: string,
      json: string,
      chromium: string,
      repeat: { ...string, default: "5" },
      only: { ...string, default: Object.keys(SERVERS).join() },
      errand: { ...string, default: fileURLToPath(new URL("../bin/errand", import.meta.url)) },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  if (!values.peers) throw new Error("Start this through build/peers.sh, which installs the other servers.");
  if (!/^[1-9]\d*$/.test(values.repeat)) throw new Error("--repeat takes a whole number from 1.");
  const only = [...new Set(values.only.split(","))];
  const unknown = only.find((key) => !Object.hasOwn(SERVERS, key));
  if (unknown !== undefined) throw new Error(`--only: no server is named "${unknown}".`);
  const chromium = (
    values.chromium
      ? [resolve(values.chromium)]
      : ["chromium", "google-chrome", "chromium-browser"].flatMap((name) =>
          process.env.PATH.split(delimiter).map((folder) => resolve(folder, name)),
        )
  ).find(existsSync);
  if (!chromium) throw new Error("Chromium was not found. Name it with --chromium FILE.");
  if (only.includes("errand") && !existsSync(values.errand)) {
    throw new Error(`${values.errand} is missing. Run make build.`);
  }
  return {
    only,
    chromium,
    json: values.json,
    repeat: Number(values.repeat),
    peers: resolve(values.peers),
    errand: resolve(values.errand),
    generated: !values.pages,
    pages: values.pages ? savedPages(values.pages) : generatedPages(),
  };
}

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

/** Opens a page, and adds to each of the controls the id that this server gave it. */
async function locate(driver, url, controls) {
  await driver.open(url);
  const lines = (await driver.snapshot()).split("\n");
  return controls.map((control) => {
    const id = driver.id.exec(lines.find((line) => line.includes(`${control.role} "${control.label}`)) ?? "");
    if (!id) throw new Error(`the snapshot has no ${control.role} "${control.label}"`);
    return { ...control, id: id[1] };
  });
}

async function readTrial(driver, url, tokens) {
  const [open] = await timed(async () => {
    await driver.open(url);
    await driver.snapshot();
  });
  // Sizes are taken once the page's scripts have run, so that a server gains nothing by reading early.
  await pause(200);
  const [snapshot, text] = await timed(driver.snapshot);
  const first = tokens(text);
  const whole = ((await driver.rest?.(text)) ?? []).reduce((sum, part) => sum + tokens(part), first);
  const figures = { open, snapshot, first, whole };
  if (driver.controlsOnly) figures.controls = tokens(await driver.controlsOnly());
  return figures;
}

/** The clock stops when the client has read the changed text, which takes some servers a second call. */
async function clickTrial(driver, site) {
  const [button] = await locate(driver, site.url("/bell"), [COUNTER]);
  const shows = (text) => text.includes("Rung 1 times");
  const [click, seen] = await timed(
    async () => shows(await driver.click(button.id)) || shows(await driver.snapshot()),
  );
  if (!seen) throw new Error("the page did not show exactly one click");
  return { click };
}

/** The clock stops when the last call has returned and the site holds the form. */
async function formTrial(driver, site) {
  const [button, ...fields] = await locate(driver, site.url("/form"), [SUBMIT, ...FIELDS]);
  const [form, received] = await timed(() => site.posted(() => driver.send(fields, button.id)));
  const wrong = FIELDS.filter(({ label, value }) => received.get(label) !== value);
  if (wrong.length > 0) {
    throw new Error(
      wrong.map(({ label }) => `${label} arrived as ${JSON.stringify(received.get(label))}`).join("; "),
    );
  }
  return { form };
}

async function compare(options) {
  const { countTokens } = createRequire(join(options.peers, "package.json"))(
    "gpt-tokenizer/encoding/o200k_base",
  );
  // A page may spell one of the tokenizer's special tokens; it then counts as plain text.
  const tokens = (text) => countTokens(text, { disallowedSpecial: new Set() });
  const browserVersion = (await run(options.chromium, ["--version"])).stdout.trim();
  const site = await serve(options.pages);
  const scratch = mkdtempSync(join(tmpdir(), "errand-"));
  const setup = { ...options, scratch, browser: offlineBrowser(options.chromium, scratch) };
  const servers = options.only.map((key) => ({ key, ...SERVERS[key] }));
  const samples = [];
  const failures = [];

  let interrupted = false;
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      interrupted = true;
    });
  }
  async function record({ key }, page, figures, work) {
    try {
      for (const [figure, value] of Object.entries((await work()) ?? {})) {
        samples.push({ server: key, page, figure, value });
      }
    } catch (error) {
      failures.push({
        server: key,
        page,
        figures,
        message: error.message.replace(/\s+/g, " ").slice(0, 300),
      });
    }
  }

  const trials = [
    ...options.pages.map(({ name }, index) => ({
      page: name,
      figures: ["open", "snapshot", "first", "whole", "controls"],
      work: (driver) => readTrial(driver, site.url(`/page/${index}`), tokens),
    })),
    { page: "click", figures: ["click"], work: (driver) => clickTrial(driver, site) },
    { page: "form", figures: ["form"], work: (driver) => formTrial(driver, site), forAll: true },
  ];
  try {
    const turns = [];
    for (const server of servers) {
      if (interrupted) break;
      await record(server, "start", ["tools", ...trials.flatMap((trial) => trial.figures)], async () => {
        server.driver = await server.start(setup);
        // The browser starts on the first call, which no trial should pay for.
        await locate(server.driver, site.url("/bell"), [COUNTER]);
        turns.push(server);
        const definitions = server.driver.tools?.map(({ name, description, inputSchema }) => ({
          name,
          description,
          inputSchema,
        }));
        return definitions && { tools: tokens(JSON.stringify(definitions)) };
      });
    }
    for (const { page, figures, work, forAll } of trials) {
      if (interrupted) break;
      console.error(`Measuring ${page}.`);
      for (let round = 0; round < options.repeat; round++) {
        for (const server of turns.filter(({ driver }) => forAll || !driver.formOnly)) {
          if (interrupted) break;
          await record(server, page, figures, async () => {
            const result = await work(server.driver);
            // Left open, a page's timers would run during the next server's turn, and its next visit be a reload.
            await server.driver.open(site.url("/idle"));
            return result;
          });
        }
        // Servers take turns to go first, so that a drift in the machine's speed falls on all alike.
        turns.push(...turns.splice(0, 1));
      }
    }
  } finally {
    await Promise.all(
      servers.map((server) => record(server, "close", [], async () => void (await server.driver?.close()))),
    );
    site.close();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
  }
  if (interrupted) return false;

  const count = options.pages.length;
  const versions = servers.flatMap(({ title, driver }) => (driver ? `${title} ${driver.version}` : []));
  console.log(`${table(servers, samples, failures)}

In brackets: the ratio to Playwright MCP. Tokens are o200k. Figures are medians (repetitions: ${options.repeat}); over pages, their geometric mean.
${options.generated ? `Pages: ${count}, generated, not real ones. For saved pages: make bench PAGES=DIR.` : `Saved pages: ${count}.`}
Servers: ${versions.join(", ")}.
Machine: ${cpus()[0]?.model}, ${availableParallelism()} cores, ${process.platform}, Node ${process.versions.node}, ${browserVersion}.`);
  for (const { server, page, message } of failures) console.log(`\nFailed: ${server}, ${page}: ${message}`);
  if (options.json) {
    writeFileSync(
      options.json,
      `${JSON.stringify({ versions, browserVersion, samples, failures }, null, 2)}\n`,
    );
  }
  return failures.length === 0;
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}
process.exitCode = (await compare(options)) ? 0 : 1;
