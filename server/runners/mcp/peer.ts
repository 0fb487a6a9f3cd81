import type { CallToolRequest, Client, RequestOptions, StandardSchemaV1, Tool } from "@modelcontextprotocol/client";
import type { Json, JsonObject } from "../../../app/core/json/value.ts";
import type { Envelope } from "../../../app/core/mcp/envelope.ts";
import type { Progress, TransportName } from "../../../app/core/mcp/model.ts";
import { LONGEST_TIMER } from "./clock.ts";
import { Failure } from "./model.ts";
import type { Questions } from "./questions.ts";
import { REPLY_KEY } from "./stand-ins.ts";
import type { Wire } from "./wire.ts";

/** A server with which a revision is agreed. */
export type Peer = {
  client: Client;
  wire: Wire;
  protocol: string;
  transport: TransportName;
  capabilities: JsonObject;
  questions: Questions;
};

export type SendOptions = {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Of the tool that is called. The SDK copies the arguments that it marks `x-mcp-header` into headers. */
  inputSchema?: Json;
};

type StandIn = { _meta?: Record<string, unknown> };

const ANY_RESULT: StandardSchemaV1<unknown, StandIn> = {
  "~standard": { version: 1, vendor: "outshape", validate: (value) => ({ value: value as StandIn }) },
};

/** One request through the SDK, and its reply exactly as it came, be it a result, an error or malformed. */
export async function send(
  { client, wire }: Peer,
  method: string,
  params: JsonObject,
  options: SendOptions = {},
): Promise<Envelope> {
  if (wire.lost) throw new Failure(wire.lost);
  const { signal, onProgress, inputSchema } = options;
  const sdkOptions: RequestOptions = { signal, onprogress: onProgress, timeout: LONGEST_TIMER };
  // With no `outputSchema` in the definition, the SDK validates nothing.
  const toolDefinition = { name: params.name, inputSchema } as Tool;
  const standIn = await (inputSchema === undefined
    ? client.request({ method, params }, ANY_RESULT, sdkOptions)
    : client.callTool(params as CallToolRequest["params"], { ...sdkOptions, toolDefinition }));
  return wire.take(String(standIn._meta?.[REPLY_KEY]));
}
