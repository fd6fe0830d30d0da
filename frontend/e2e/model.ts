import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

export interface Call {
  tool: string;
  args: object;
}

/**
 * A llama-server whose replies the test dictates, and the only fake in these
 * tests. With no reply left, it thinks until it is given one.
 */
export class FakeModel {
  static readonly id = "pocket-4b";

  private readonly replies: Call[] = [];
  private thinking?: ServerResponse;

  private readonly server = createServer((request, response) => {
    request.resume();
    if (request.url === "/v1/models") {
      response.end(JSON.stringify({ data: [{ id: FakeModel.id, owned_by: "llamacpp" }] }));
    } else if (request.url === "/v1/chat/completions") {
      this.thinking = response;
      response.on("close", () => {
        if (this.thinking === response) this.thinking = undefined;
      });
      this.reply();
    } else {
      response.writeHead(404).end();
    }
  });

  async start(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
  }

  get address(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  get isThinking(): boolean {
    return this.thinking !== undefined;
  }

  reply(...calls: Call[]): void {
    this.replies.push(...calls);
    const call = this.thinking && this.replies.shift();
    if (!call) return;
    this.thinking?.end(
      JSON.stringify({
        choices: [{ message: { role: "assistant", content: JSON.stringify(call) }, finish_reason: "stop" }],
        usage: { prompt_tokens: 900, completion_tokens: 40 },
      }),
    );
    this.thinking = undefined;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}
