import { Client as Client2 } from "@modelcontextprotocol/client";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import type { Sdk } from "../sdk-validators.ts";

export type Fate = "list fails" | "call fails" | "passes";

/** What a real SDK client makes of a 2025-11-25 server that lists `tool` and answers every call with `result`. */
export async function fateIn(sdk: Sdk, tool: { name: string }, result: object): Promise<Fate> {
  const answers = new Map<string, object>([
    [
      "initialize",
      { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
    ],
    ["tools/list", { tools: [tool] }],
    ["tools/call", result],
  ]);
  const transport = {
    onmessage: undefined as ((message: never) => void) | undefined,
    start: async () => {},
    close: async () => {},
    async send({ id, method }: { id?: unknown; method?: string }) {
      const reply = JSON.stringify({ jsonrpc: "2.0", id, result: answers.get(method ?? "") });
      if (id !== undefined) queueMicrotask(() => transport.onmessage?.(JSON.parse(reply) as never));
    },
  };
  const client = new (sdk === "sdk-ts1" ? Client1 : Client2)({ name: "test", version: "1" });
  await client.connect(transport);
  const fails = (work: Promise<unknown>) =>
    work.then(
      () => false,
      () => true,
    );
  if (await fails(client.listTools())) return "list fails";
  return (await fails(client.callTool({ name: tool.name, arguments: {} }))) ? "call fails" : "passes";
}
