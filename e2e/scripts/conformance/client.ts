// The client that the suite starts: Outshape's runner, used as a person would use the page.
import { setDefaultResultOrder } from "node:dns";
import { Socket } from "node:net";
import { connectMcp } from "../../../server/runners/mcp/connect.ts";
import { loopbackAgent } from "../../../server/runners/mcp/loopback-sign-in.ts";
import type { McpConnection } from "../../../server/runners/mcp/model.ts";

type Call = { name: string; arguments?: object };
type Context = { client_id?: string; client_secret?: string; toolCalls?: Call[] };
type Tool = { name: string; inputSchema?: { required?: string[]; properties?: Record<string, { type?: string }> } };

const scenario = process.env.MCP_CONFORMANCE_SCENARIO;
const context: Context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
/** The suite expects this name as the client ID, and never fetches it. */
const CLIENT_DOCUMENT = "https://conformance-test.local/client-metadata.json";

/** Some scenarios name other hosts as bait. A runner that took it is stopped here, and fails. */
function keepToLoopback(): void {
  setDefaultResultOrder("ipv4first");
  // Every request of every client ends here, and before any name is looked up.
  const { connect } = Socket.prototype;
  Socket.prototype.connect = function (this: Socket, ...given: unknown[]) {
    const { host = "localhost" } = given.flat()[0] as { host?: string };
    if (host === "localhost" || host === "127.0.0.1") return Reflect.apply(connect, this, given);
    console.error(`Left loopback for ${host}`);
    process.exit(1);
  };
}

function callFor({ name, inputSchema = {} }: Tool, tools: Tool[]): Call {
  const values: Record<string, unknown> = { number: 1, integer: 1, boolean: true, object: tools[0]?.inputSchema };
  const required = inputSchema.required ?? [];
  return {
    name,
    arguments: Object.fromEntries(
      required.map((key) => [key, values[inputSchema.properties?.[key]?.type ?? ""] ?? "text"]),
    ),
  };
}

async function exercise(connection: McpConnection): Promise<void> {
  const { tools }: { tools: Tool[] } = JSON.parse(await connection.listText());
  for (const call of context.toolCalls ?? tools.map((tool) => callFor(tool, tools))) {
    const { head } = await connection.call(call.name, JSON.stringify(call.arguments ?? {}));
    if (head.kind === "failed") console.error(head.findings?.[0]?.message);
  }
  if (scenario !== "http-standard-headers") return;
  for (const { uri } of JSON.parse(await connection.list("resources")))
    await connection.read("resources/read", { uri });
  for (const { name } of JSON.parse(await connection.list("prompts"))) await connection.read("prompts/get", { name });
}

keepToLoopback();
const clientId = scenario === "auth/basic-cimd" ? CLIENT_DOCUMENT : context.client_id;
const connection = await connectMcp(
  { kind: "mcp-http", url: process.argv.at(-1) ?? "", oauth: { clientId, clientSecret: context.client_secret } },
  { signIn: await loopbackAgent((url) => fetch(url)), ask: async () => ({ action: "accept" }) },
);
await exercise(connection).finally(() => connection.close());
