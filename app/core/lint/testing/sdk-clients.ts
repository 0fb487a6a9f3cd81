// The real SDK clients, as judges of what a server sends.
import { Client as Client2 } from "@modelcontextprotocol/client";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { isStateless } from "../../mcp/messages.ts";
import type { Sdk } from "../sdk-validators.ts";

export type Fate = "list fails" | "call fails" | "passes";

/** A server that lists `tools` and answers every call with `result`. */
export type Script = { protocol: string; tools: unknown[]; result: unknown };

/** Version 1 does not speak the stateless revisions. */
export const sdksFor = (protocol: string): Sdk[] => (isStateless(protocol) ? ["sdk-ts2"] : ["sdk-ts1", "sdk-ts2"]);

/** The result for each method. */
export function answersOf({ protocol, tools, result }: Script): Record<string, unknown> {
  const capabilities = { tools: {} };
  const cacheable = isStateless(protocol) && { resultType: "complete", ttlMs: 60_000, cacheScope: "private" };
  return {
    initialize: { protocolVersion: protocol, capabilities, serverInfo: { name: "s", version: "1" } },
    "server/discover": { supportedVersions: [protocol], capabilities, ...cacheable },
    "tools/list": { tools, ...cacheable },
    "tools/call": result,
  };
}

/** What a real client makes of a server, when it lists the tools and calls the one named `name`. */
export async function fateOf(sdk: Sdk, script: Script, name = "probe"): Promise<Fate> {
  const answers = answersOf(script);
  const transport = {
    onmessage: undefined as ((message: never) => void) | undefined,
    onclose: undefined as (() => void) | undefined,
    start: async () => {},
    close: async () => {},
    async send({ id, method = "" }: { id?: unknown; method?: string }) {
      const reply = JSON.stringify({ jsonrpc: "2.0", id, result: answers[method] });
      if (id !== undefined) queueMicrotask(() => transport.onmessage?.(JSON.parse(reply) as never));
    },
  };
  const about = { name: "test", version: "1" };
  const client =
    sdk === "sdk-ts1"
      ? new Client1(about)
      : new Client2(
          about,
          isStateless(script.protocol) ? { versionNegotiation: { mode: { pin: script.protocol } } } : {},
        );
  await client.connect(transport);
  // A client drops a message that it cannot read, and would wait for another until it timed out.
  const dropped = new Promise<boolean>((resolve) => {
    client.onerror = () => resolve(true);
  });
  const fails = (work: Promise<unknown>) =>
    Promise.race([
      dropped,
      work.then(
        () => false,
        () => true,
      ),
    ]);
  try {
    if (await fails(client.listTools())) return "list fails";
    return (await fails(client.callTool({ name, arguments: {} }))) ? "call fails" : "passes";
  } finally {
    transport.onclose?.();
  }
}

/** For one tool of a 2025-11-25 server. */
export const fateIn = (sdk: Sdk, tool: { name: string }, result: object): Promise<Fate> =>
  fateOf(sdk, { protocol: "2025-11-25", tools: [tool], result }, tool.name);
