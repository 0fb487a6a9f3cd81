// The SDK throws on the replies that users most need to see, and rounds large integers. So it never gets a real one:
// it gets the least result that it accepts, which names the reply that the wire has kept.
import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import { parseJson } from "../../../app/core/json/text.ts";
import { asObject, asText, isNumber, isObject } from "../../../app/core/json/value.ts";
import { type Envelope, resultOf } from "../../../app/core/mcp/envelope.ts";
import { stringIn, textOf, valueIn } from "../../../app/core/mcp/skim.ts";

export const REPLY_KEY = "outshape/reply";
/** Starts a text that stands for an id which the SDK cannot hold, such as a 64-bit number. */
const ODD_ID = "outshape/id:";
export const HANDSHAKES = ["initialize", "server/discover"];

const EMPTY_LISTS = {
  content: [],
  contents: [],
  messages: [],
  tools: [],
  prompts: [],
  resources: [],
  resourceTemplates: [],
};
const COMPLETE = { resultType: "complete", ttlMs: 0, cacheScope: "private" };

export const standIn = (id: string | number): JSONRPCMessage => ({
  jsonrpc: "2.0",
  id,
  result: { ...COMPLETE, ...EMPTY_LISTS, _meta: { [REPLY_KEY]: JSON.stringify(id) } },
});

export const errorStandIn = (id: string | number, message: string, code = -32603, data?: unknown): JSONRPCMessage => ({
  jsonrpc: "2.0",
  id,
  error: { code, message, data },
});

/** A reply that the SDK itself acts on, with only what it needs: the revisions on offer, or the error. */
export function negotiationStandIn(id: string | number, method: string, reply: Envelope): JSONRPCMessage {
  const error = valueIn(reply.members.get("error"));
  if (isObject(error)) {
    const code = Number.isInteger(error.code) ? Number(error.code) : undefined;
    return errorStandIn(id, asText(error.message) ?? "", code, error.data);
  }
  const result = resultOf(reply);
  const protocolVersion = stringIn(result.get("protocolVersion")) ?? "none given";
  const offer =
    method === "initialize"
      ? { protocolVersion, serverInfo: { name: "", version: "" } }
      : { ...COMPLETE, supportedVersions: valueIn(result.get("supportedVersions")) };
  return { jsonrpc: "2.0", id, result: { ...offer, capabilities: {} } };
}

/** A request or notification from the server, without the slips for which the SDK would drop it unanswered. */
export function incomingStandIn({ members, method = "" }: Envelope): JSONRPCMessage {
  const id = valueIn(members.get("id"));
  const message = { jsonrpc: "2.0", method, params: asObject(valueIn(members.get("params"))) } as const;
  if (typeof id === "string" || (typeof id === "number" && Number.isSafeInteger(id))) return { ...message, id };
  return isNumber(id) ? { ...message, id: ODD_ID + textOf(members.get("id")) } : message;
}

/** Our answer to such a request, with the id that the server gave it. */
export function withRealId(message: JSONRPCMessage): object {
  const id = "id" in message ? String(message.id) : "";
  return id.startsWith(ODD_ID) ? { ...message, id: parseJson(id.slice(ODD_ID.length)) } : message;
}
