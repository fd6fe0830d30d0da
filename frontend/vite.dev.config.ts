import { type ChildProcess, execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { join, relative, sep } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { mergeConfig, normalizePath, type Plugin, type ProxyOptions, type ViteDevServer } from "vite";
import page from "./vite.config.ts";

// `make dev`: the page reloads in place, and the backend behind it is rebuilt when its source changes.

const root = join(import.meta.dirname, "..");
const program = join(root, "build/dev", process.platform === "win32" ? "errand.exe" : "errand");
/** Never the developer's own data: the build under way may migrate or damage it. */
const home = join(root, "build/dev/data");
/** The page's folder cannot be guessed, so no site in the same browser can call the routes under it. */
const base = `/${randomBytes(16).toString("hex")}/`;
const run = (command: string, ...args: string[]) => promisify(execFile)(command, args, { cwd: root });

let backend: ChildProcess | undefined;
let address: URL | undefined;

async function stop() {
  if (backend?.kill()) await once(backend, "exit");
}

/** A build that fails leaves the last backend running. */
async function restart() {
  await run(process.execPath, "extension/build.mjs");
  await run("go", "build", "-tags", process.env.TAGS ?? "", "-o", program, "./app");
  await stop();
  const child = spawn(program, ["serve", "--ui", "127.0.0.1:0"], {
    env: { ...process.env, ERRAND_HOME: home },
    stdio: ["ignore", "pipe", "inherit"],
  });
  backend = child;
  for await (const line of createInterface(child.stdout)) return new URL(line);
  throw new Error("errand serve ended before it printed its address.");
}

async function follow({ watcher, config: { logger } }: ViteDevServer) {
  let queued = false;
  let building = Promise.resolve();
  function rebuild() {
    if (queued) return;
    queued = true;
    building = building.then(async () => {
      queued = false;
      logger.info("building the backend", { timestamp: true });
      try {
        address = await restart();
        logger.info("the backend is up", { timestamp: true });
      } catch (error) {
        logger.error((error as Error).message, { timestamp: true });
      }
    });
  }
  watcher.add(["app", "backend", "internal", "extension/src"].map((folder) => join(root, folder)));
  watcher.on("all", (_, file) => {
    const name = relative(root, file).replaceAll(sep, "/");
    if (/(?<!_test)\.(go|sql)$|^extension\/src\/.*\./.test(name)) rebuild();
  });
  rebuild();
  await building;
}

/** The options that the proxy reads at each request, since each start of the backend has a new port and token. */
let proxy: ProxyOptions = {};

const routes: ProxyOptions = {
  rewrite: (path) => path.slice(base.length - 1),
  changeOrigin: true,
  configure(_, options) {
    proxy = options;
  },
  bypass(request) {
    proxy.target = address?.origin;
    proxy.headers = { Authorization: `Bearer ${address?.searchParams.get("token")}` };
    // The backend refuses every Origin but its own.
    if (request.headers.origin === `http://${request.headers.host}`) delete request.headers.origin;
  },
};

const withBackend: Plugin = {
  name: "errand-backend",
  configureServer: follow,
  closeBundle: stop,
  // The icon and the font lie outside the page's folder.
  transformIndexHtml: {
    order: "pre",
    handler: (html) => html.replaceAll('href="../', `href="/@fs/${normalizePath(root).replace(/^\//, "")}/`),
  },
};

export default mergeConfig(page, {
  base,
  plugins: [withBackend],
  server: { host: "127.0.0.1", cors: false, proxy: { [`^${base}(v1|ui)/`]: routes } },
});
