// Drives an MCP server with the official TypeScript client.
//
//   node mcp-client.mjs CALLS PROGRAM ARG…
//
// CALLS is a JSON array of {tool, args}. It prints the list of tools, then each call's result, one a line.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [calls, command, ...args] = process.argv.slice(2);
const patience = { timeout: 120_000 };

const client = new Client({ name: "typescript-client", version: "1.0.0" });
client.onerror = (error) => {
  console.error(error);
  process.exitCode = 1;
};
await client.connect(new StdioClientTransport({ command, args, env: process.env }), patience);
try {
  console.log(JSON.stringify(await client.listTools(undefined, patience)));
  for (const call of JSON.parse(calls)) {
    console.log(JSON.stringify(await client.callTool({ name: call.tool, arguments: call.args }, undefined, patience)));
  }
} finally {
  await client.close();
}
