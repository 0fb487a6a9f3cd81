import type { Client } from "@modelcontextprotocol/client";
import { asObject, type JsonObject } from "../../../app/core/json/value.ts";
import { resultOf } from "../../../app/core/mcp/envelope.ts";
import { declined, errorFinding } from "../../../app/core/mcp/faults.ts";
import { isStateless, SINCE } from "../../../app/core/mcp/messages.ts";
import type { ListName } from "../../../app/core/mcp/model.ts";
import { membersOf, stringIn, valueIn } from "../../../app/core/mcp/skim.ts";
import { introductionIn, listText, snapshotText } from "../../../app/core/mcp/snapshot.ts";
import { callTool, exchange } from "./call.ts";
import { withDeadline } from "./deadline.ts";
import type { Link, McpConnection, McpHooks, McpTarget } from "./model.ts";
import { allPages, LIST_METHODS } from "./pages.ts";
import type { Peer } from "./peer.ts";
import { Questions } from "./questions.ts";
import { reach } from "./reach.ts";
import { errorStandIn } from "./stand-ins.ts";
import type { Wire } from "./wire.ts";

const CHANGING_LISTS = ["tools", "resources", "prompts"] as const;

export async function openConnection(
  target: McpTarget,
  hooks: McpHooks,
  wire: Wire,
  started?: Link,
): Promise<McpConnection> {
  const { roots = [] } = target;
  const questions = new Questions(wire, hooks.ask, roots);
  const {
    client,
    link,
    secrets = () => [],
  } = await reach(target, hooks, wire, started, {
    canAsk: hooks.ask !== undefined,
    hasRoots: roots.length > 0,
    prepare(client) {
      questions.serve(client);
      followListChanges(client, hooks);
    },
  });
  const protocol = client.getNegotiatedProtocolVersion() ?? "";
  const greeting = wire.greeting ? resultOf(wire.greeting) : new Map<string, Uint8Array>();
  const capabilities = asObject(valueIn(greeting.get("capabilities")));
  const peer: Peer = { client, wire, protocol, transport: link.name, capabilities, questions };
  if (isStateless(protocol)) {
    refuseRequests(link, wire);
    if (hooks.onListChanged) subscribe(peer);
  } else checkGreeting(greeting, wire);

  async function cleanUp(): Promise<void> {
    questions.withdrawAll();
    await link.close();
    await client.close();
  }
  // An SSE transport would otherwise reconnect for ever, to sessions that nobody has opened.
  wire.cleanUp = () => void cleanUp();

  const list = (name: ListName) =>
    withDeadline(wire, LIST_METHODS[name], hooks, (signal) => allPages(peer, name, signal));
  let tools: Uint8Array[] = [];
  let byName: Map<string | undefined, Uint8Array> | undefined;
  function definitionOf(name: string): JsonObject {
    byName ??= new Map(tools.toReversed().map((tool) => [stringIn(membersOf(tool).get("name")), tool]));
    return asObject(valueIn(byName.get(name)));
  }

  return {
    protocol,
    transport: link.name,
    capabilities,
    async listText() {
      [tools, byName] = [await list("tools"), undefined];
      return snapshotText(protocol, introductionIn(greeting), tools);
    },
    list: async (name) => listText(await list(name)),
    call: (name, argumentsText, options = {}) => callTool(peer, name, definitionOf(name), argumentsText, options),
    read: (method, params, options = {}) => exchange(peer, method, params, options),
    findings: () => wire.findings,
    secrets,
    async close() {
      wire.lost ??= errorFinding("closed", "The connection was closed before a reply came.");
      wire.failAll(wire.lost);
      await cleanUp();
    },
  };
}

function followListChanges(client: Client, { onListChanged }: McpHooks): void {
  for (const name of CHANGING_LISTS) {
    client.setNotificationHandler(`notifications/${name}/list_changed`, () => onListChanged?.(name));
  }
}

/** A 2026 server tells of changes only to a client that has asked. */
function subscribe({ client, capabilities, wire }: Peer): void {
  const changing = CHANGING_LISTS.filter((name) => asObject(capabilities[name]).listChanged === true);
  if (changing.length === 0) return;
  client.listen(Object.fromEntries(changing.map((name) => [`${name}ListChanged`, true]))).catch((error: unknown) => {
    if (!wire.lost) wire.log("note", `List changes will go unnoticed: ${String(error)}`);
  });
}

/** A 2026 server may send no requests. The SDK drops them, which would leave that server waiting. */
function refuseRequests({ transport }: Link, wire: Wire): void {
  const toSdk = transport.onmessage;
  transport.onmessage = (message) => {
    if (!("method" in message && "id" in message)) return toSdk?.(message);
    const hint = `From ${SINCE.stateless} a server sends no requests. It asks with a result of the type "input_required".`;
    wire.notice({ ...declined(message.method), hint });
    transport.send(errorStandIn(message.id, "Method not found", -32601)).catch(() => {});
  };
}

function checkGreeting(result: Map<string, Uint8Array>, wire: Wire): void {
  const info = membersOf(result.get("serverInfo"));
  const lacking = ["name", "version"]
    .filter((key) => stringIn(info.get(key)) === undefined)
    .map((key) => `serverInfo.${key}`);
  if (!result.has("capabilities")) lacking.push("capabilities");
  if (lacking.length === 0) return;
  const hint = "The official clients refuse to connect without them.";
  wire.report(errorFinding("handshake", `The result of initialize lacks ${lacking.join(", ")}.`, hint));
}
