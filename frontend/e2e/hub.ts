import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import type { Backend } from "./backend";

const file = Buffer.concat([Buffer.from("GGUF"), Buffer.alloc(8e6 - 4)]);
const listing = [
  {
    path: "model-Q4_K_M.gguf",
    lfs: { oid: createHash("sha256").update(file).digest("hex"), size: file.length },
  },
];

/** It loads no model, and only says that it is well. */
const llamaServer = `#!${process.execPath}
const port = process.argv[process.argv.indexOf("--port") + 1];
require("node:http").createServer((_, response) => response.end("{}")).listen(port, "127.0.0.1");
`;

/** Stands in for Hugging Face. Every model is 8 MB, of which the second half waits for `release`. */
export class FakeHub {
  down = false;
  private held?: ServerResponse;

  private readonly server = createServer((request, response) => {
    if (this.down) return void response.writeHead(503).end();
    if (request.url?.startsWith("/api/models/")) return void response.end(JSON.stringify(listing));
    response.writeHead(200, { "Content-Length": file.length }).write(file.subarray(0, 4e6));
    this.held = response;
  });

  /** Has the backend download from here, and find a llama-server, so that it installs none. */
  async serve(backend: Backend): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    const programs = join(backend.folder, "bin");
    mkdirSync(programs);
    writeFileSync(join(programs, "llama-server"), llamaServer, { mode: 0o700 });
    backend.env.PATH = programs + delimiter + backend.env.PATH;
    backend.env.HF_ENDPOINT = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  release(): void {
    this.held?.end(file.subarray(4e6));
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}
