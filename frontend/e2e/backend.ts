import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const binary = join(
  import.meta.dirname,
  "../../build/bin",
  process.platform === "win32" ? "errand.exe" : "errand",
);

/** The real binary, on folders of its own, with no keychain and no model server but those given. */
export class Backend {
  readonly folder = mkdtempSync(join(tmpdir(), "errand-ui-"));
  readonly env: NodeJS.ProcessEnv;
  private address = "";
  private child?: ChildProcess;

  constructor(modelServers: string) {
    const inherited = Object.entries(process.env).filter(([name]) => !/^(ERRAND|XDG)_/.test(name));
    this.env = {
      ...Object.fromEntries(inherited),
      HOME: this.folder,
      ERRAND_HOME: join(this.folder, "data"),
      ERRAND_CACHE: join(this.folder, "cache"),
      ERRAND_MODEL_SERVERS: modelServers,
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
    };
  }

  /** Starts serving, and returns the address with its token. */
  async start(host = "127.0.0.1:0"): Promise<string> {
    if (!existsSync(binary)) throw new Error(`There is no ${binary}. Run “make build” first.`);
    const child = spawn(binary, ["serve", "--ui", host, "--headless"], {
      env: this.env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.child = child;
    for await (const line of createInterface(child.stdout)) {
      this.address = line;
      return line;
    }
    throw new Error("errand serve ended before it printed its address.");
  }

  /** Calls a route as another client would, and returns its answer. */
  async call(method: string, route: string, body?: object) {
    const token = new URL(this.address).searchParams.get("token");
    const response = await fetch(new URL(route, this.address), {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${route}: ${await response.text()}`);
    return response.status === 204 ? undefined : response.json();
  }

  /** Runs another command on the same data folder. */
  command(...args: string[]) {
    return spawnSync(binary, args, { env: this.env, encoding: "utf8" });
  }

  async stop(): Promise<void> {
    if (this.child?.kill()) await once(this.child, "exit");
    this.child = undefined;
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
