// One driver for each server. A driver has `open`, `snapshot`, `click` and `send` (fill a form and submit it),
// `id`, a pattern for a control's id on its snapshot line, and `rest` if a snapshot comes in parts.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export const run = promisify(execFile);
const isRoot = process.getuid?.() === 0;

/** Writes the script through which every server starts Chromium, and returns its path. */
export function offlineBrowser(chromium, folder) {
  const script = join(folder, "chromium");
  const lines = [
    `exec '${chromium.replaceAll("'", `'"'"'`)}'`,
    "--no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'",
    "--disable-background-networking --disable-component-update --disable-gpu",
    isRoot ? '--no-sandbox "$@"' : '"$@"',
  ];
  writeFileSync(script, `#!/bin/sh\n${lines.join(" ")}\n`, { mode: 0o700 });
  return script;
}

/** A folder and an environment of a server's own, so that the user's settings do not reach it. */
function isolated({ scratch }, variables) {
  const cwd = mkdtempSync(join(scratch, "s"));
  return { cwd, env: { PATH: process.env.PATH, HOME: cwd, TMPDIR: cwd, LANG: "C.UTF-8", ...variables } };
}

async function connect(command, args, place) {
  const client = new Client({ name: "errand-comparison", version: "1.0.0" });
  const transport = new StdioClientTransport({ command, args, ...place, stderr: "pipe" });
  let log = "";
  transport.stderr.on("data", (chunk) => {
    log = (log + chunk).slice(-500);
  });
  const tools = [];
  try {
    await client.connect(transport);
    for (let page = await client.listTools(); ; page = await client.listTools({ cursor: page.nextCursor })) {
      tools.push(...page.tools);
      if (!page.nextCursor) break;
    }
  } catch (error) {
    await client.close();
    throw new Error(`${error.message} ${log}`);
  }
  async function call(name, input = {}) {
    const reply = await client.callTool({ name, arguments: input });
    const text = reply.content.flatMap((block) => block.text ?? []).join("\n");
    if (reply.isError) throw new Error(`${name}: ${text}`);
    return text;
  }
  /** `farewell` names the tool that closes the browser, where the end of stdin does not. */
  async function close(farewell) {
    try {
      if (farewell) await call(farewell);
    } finally {
      await client.close();
    }
  }
  return { call, close, tools, version: client.getServerVersion()?.version };
}

function installed({ peers }, name) {
  const folder = join(peers, "node_modules", name);
  const { version, bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return { folder, version, program: (command) => join(folder, bin[command] ?? Object.values(bin)[0]) };
}

async function playwright(setup) {
  const { version, program } = installed(setup, "@playwright/mcp");
  const flags = [
    "--headless",
    "--isolated",
    "--viewport-size=1280x720",
    `--executable-path=${setup.browser}`,
  ];
  if (isRoot) flags.push("--no-sandbox");
  const { call, close, tools } = await connect(process.execPath, [program(), ...flags], isolated(setup));
  const click = (target) => call("browser_click", { target });
  return {
    version,
    tools,
    id: /\[ref=(\w+)\]/,
    open: (url) => call("browser_navigate", { url }),
    snapshot: () => call("browser_snapshot"),
    click,
    async send(controls, button) {
      const fields = controls.map(({ id, label, role, value }) => ({
        target: id,
        name: label,
        type: role,
        value,
      }));
      await call("browser_fill_form", { fields });
      await click(button);
    },
    close: () => close("browser_close"),
  };
}

async function devtools(setup) {
  const { version, program } = installed(setup, "chrome-devtools-mcp");
  const flags = ["--headless", "--isolated", "--viewport=1280x720", `--executablePath=${setup.browser}`];
  const { call, close, tools } = await connect(
    process.execPath,
    [program("chrome-devtools-mcp"), ...flags, "--no-usage-statistics", "--no-performance-crux"],
    isolated(setup, {
      CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1",
      CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: "1",
    }),
  );
  const onPage = (name, input) => call(name, { pageId: 1, ...input });
  return {
    version,
    tools,
    id: /uid=(\w+)/,
    open: (url) => onPage("navigate_page", { type: "url", url }),
    snapshot: () => onPage("take_snapshot"),
    // Its quickest way to the outcome: without this, a second call is needed.
    click: (uid) => onPage("click", { uid, includeSnapshot: true }),
    async send(controls, button) {
      await onPage("fill_form", { elements: controls.map(({ id, value }) => ({ uid: id, value })) });
      await onPage("click", { uid: button });
    },
    close,
  };
}

function agentBrowserProgram(setup) {
  const { folder, version } = installed(setup, "agent-browser");
  const place = isolated(setup, {
    AGENT_BROWSER_EXECUTABLE_PATH: setup.browser,
    AGENT_BROWSER_NO_VERSION_CHECK: "1",
  });
  place.env.AGENT_BROWSER_SOCKET_DIR = place.cwd;
  // The native program: its Node wrapper would add Node's start to every command.
  const program = join(folder, "bin", `agent-browser-${process.platform}-${process.arch}`);
  return { program, place, version, id: /ref=(\w+)/ };
}

async function agentBrowser(setup) {
  const { program, place, version, id } = agentBrowserProgram(setup);
  const { call, close, tools } = await connect(program, ["mcp"], place);
  const on = (verb, ref, input) => call(`agent_browser_${verb}`, { selector: `@${ref}`, ...input });
  return {
    version,
    tools,
    id,
    open: (url) => call("agent_browser_open", { url }),
    // The others' snapshots hold the page's text, so this one must too. Its default leaves the text out.
    snapshot: () => call("agent_browser_snapshot", { interactive: false }),
    controlsOnly: () => call("agent_browser_snapshot"),
    click: (ref) => on("click", ref),
    async send(controls, button) {
      for (const { id, role, value } of controls) {
        if (role === "textbox") await on("fill", id, { text: value });
        else if (role === "combobox") await on("select", id, { values: [value] });
        else await on("check", id);
      }
      await on("click", button);
    },
    close: () => close("agent_browser_close"),
  };
}

async function agentBrowserBatch(setup) {
  const { program, place, version, id } = agentBrowserProgram(setup);
  async function command(args, input) {
    const running = run(program, args, { ...place, timeout: 60_000 });
    running.child.stdin.on("error", () => {}).end(input);
    return (await running).stdout;
  }
  const verbs = { textbox: "fill", combobox: "select" };
  return {
    version,
    id,
    formOnly: true,
    open: (url) => command(["open", url]),
    snapshot: () => command(["snapshot"]),
    send(controls, button) {
      const steps = controls.map(({ id, role, value }) =>
        verbs[role] ? [verbs[role], `@${id}`, value] : ["check", `@${id}`],
      );
      return command(["batch", "--bail"], JSON.stringify([...steps, ["click", `@${button}`]]));
    },
    close: () => command(["close"]),
  };
}

async function errand(setup) {
  const flags = ["--launch", "chromium", "--browser-path", setup.browser, "--headless", "--approve", "all"];
  const { call, close, tools, version } = await connect(setup.errand, ["mcp", ...flags], isolated(setup));
  return {
    version,
    tools,
    id: /^\[(e\d+)\]/,
    open: (url) => call("open_url", { url }),
    snapshot: () => call("snapshot"),
    async rest(first) {
      const count = Number(/part 1 of (\d+)/.exec(first)?.[1] ?? 1);
      const parts = [];
      for (let part = 2; part <= count; part++) parts.push(await call("snapshot", { part }));
      return parts;
    },
    click: (controlId) => call("click", { controlId }),
    send: (controls, submit) =>
      call("fill", { fields: controls.map(({ id, value }) => ({ controlId: id, value })), submit }),
    close,
  };
}

export const SERVERS = {
  playwright: { title: "Playwright MCP", start: playwright },
  devtools: { title: "Chrome DevTools MCP", start: devtools },
  "agent-browser": { title: "agent-browser MCP", start: agentBrowser },
  batch: { title: "agent-browser CLI batch", start: agentBrowserBatch },
  errand: { title: "Errand", start: errand },
};
