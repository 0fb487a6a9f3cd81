import { LOG_LEVEL_META_KEY } from "@modelcontextprotocol/client";
import { failedReply } from "../../../app/core/call/failure.ts";
import { parseJson } from "../../../app/core/json/text.ts";
import { asObject, isObject, type Json, type JsonObject } from "../../../app/core/json/value.ts";
import { envelopeFault } from "../../../app/core/mcp/envelope.ts";
import { errorFinding } from "../../../app/core/mcp/faults.ts";
import { isStateless } from "../../../app/core/mcp/messages.ts";
import type { Finding } from "../../../app/core/model.ts";
import { messageOf, Problem } from "../../../app/core/problem.ts";
import type { RawReply } from "../../../app/core/verdict/model.ts";
import { withDeadline } from "./deadline.ts";
import { type CallOptions, Failure, Unreachable } from "./model.ts";
import type { Peer, SendOptions } from "./peer.ts";
import { finalReply } from "./rounds.ts";

const TASK_TTL_MS = 600_000;

/** `definition` is the tool as listed; an unlisted tool is called all the same, to see what the server says. */
export async function callTool(
  peer: Peer,
  name: string,
  definition: JsonObject,
  argumentsText: string,
  options: CallOptions,
): Promise<RawReply> {
  const values = parseJson(argumentsText);
  if (!isObject(values)) throw new Problem("The arguments must be a JSON object.");
  const stateless = isStateless(peer.protocol);
  const needsTask = !stateless && asObject(definition.execution).taskSupport === "required";
  // A 2026 server sends its log messages only with a request that asks for them.
  const logs = stateless && "logging" in peer.capabilities && { _meta: { [LOG_LEVEL_META_KEY]: "debug" } };
  const params = { name, arguments: values, ...logs, ...(needsTask && { task: { ttl: TASK_TTL_MS } }) };
  const inputSchema = stateless && peer.transport !== "stdio" ? definition.inputSchema : undefined;
  const badHeaders = inputSchema === undefined ? undefined : await headerFault(inputSchema);
  if (badHeaders) return failedReply(badHeaders);
  return exchange(peer, "tools/call", params, { ...options, inputSchema });
}

/** A client over HTTP must not call a tool whose `x-mcp-header` marks break the rules. */
async function headerFault(inputSchema: Json): Promise<Finding | undefined> {
  const { headerFindings } = await import("../../../app/core/lint/mcp-headers.ts");
  const [first] = headerFindings(inputSchema, "");
  return first && errorFinding(first.rule, `This tool may not be called over HTTP. ${first.message}`, first.hint);
}

/** One request to its end, as a reply for the judge. It never rejects. */
export async function exchange(
  peer: Peer,
  method: string,
  params: JsonObject,
  options: CallOptions & SendOptions,
): Promise<RawReply> {
  const { wire, protocol, questions } = peer;
  const start = wire.clock.now();
  const elapsed = () => Math.round(wire.clock.now() - start);
  try {
    const reply = await questions.during(() =>
      withDeadline(wire, method, options, (signal) => finalReply(peer, method, params, { ...options, signal })),
    );
    const fault = envelopeFault(reply, method);
    const findings = [fault ?? [], wire.takeNoticed().filter(({ message }) => message !== fault?.message)].flat();
    return { head: { kind: "mcp", protocol, elapsedMs: elapsed(), findings }, body: reply.bytes };
  } catch (error) {
    const why = error instanceof Failure ? error.finding : (wire.lost ?? errorFinding("no-reply", messageOf(error)));
    // A lost connection is reported as such, and a cancelled call is no fault.
    if (!wire.lost && why.rule !== "cancelled" && !(error instanceof Unreachable)) wire.report(why);
    const findings = [why, ...wire.takeNoticed().filter(({ rule }) => rule !== why.rule)];
    const refusal = error instanceof Failure ? error.refusal : undefined;
    return {
      head: { kind: "failed", elapsedMs: elapsed(), findings, ...(refusal && { refusal }) },
      body: new Uint8Array(),
    };
  }
}
