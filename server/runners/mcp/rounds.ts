import { setTimeout as sleep } from "node:timers/promises";
import { asArray, asObject, type JsonObject } from "../../../app/core/json/value.ts";
import { type Envelope, resultOf } from "../../../app/core/mcp/envelope.ts";
import { errorFinding } from "../../../app/core/mcp/faults.ts";
import { isStateless } from "../../../app/core/mcp/messages.ts";
import { stringIn, valueIn } from "../../../app/core/mcp/skim.ts";
import { Failure } from "./model.ts";
import { type Peer, type SendOptions, send } from "./peer.ts";
import { followTask } from "./tasks.ts";

const MOST_ROUNDS = 25;
const RETRY_PAUSE_MS = 250;
const URL_ELICITATION_REQUIRED = -32042;

/** Sends a request, and sends it again with the user's answers for as long as the server asks for input. */
export async function finalReply(
  peer: Peer,
  method: string,
  params: JsonObject,
  options: SendOptions & { signal: AbortSignal },
): Promise<Envelope> {
  let answers: JsonObject = {};
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const reply = await send(peer, method, { ...params, ...answers }, options);
    if (await visitedRequiredPages(peer, reply, options.signal)) continue;
    // Only these replies can be interim, so no other is read a second time.
    if (!isStateless(peer.protocol) && !params.task) return reply;

    const result = resultOf(reply);
    const type = stringIn(result.get("resultType"));
    if (type === "task") return followTask(peer, asObject(valueIn(reply.members.get("result"))), options);
    if (params.task && result.has("task")) return followTask(peer, asObject(valueIn(result.get("task"))), options);
    if (type !== "input_required") return reply;
    answers = await answersTo(peer, result, options.signal);
  }
  throw new Failure(errorFinding("endless-input", `The server still asked for input after ${MOST_ROUNDS} rounds.`));
}

async function answersTo(peer: Peer, result: Map<string, Uint8Array>, signal: AbortSignal): Promise<JsonObject> {
  const inputResponses = await peer.questions.answerAll(valueIn(result.get("inputRequests")), signal);
  const requestState = valueIn(result.get("requestState"));
  const asked = Object.keys(inputResponses).length > 0;
  if (!asked) await sleep(RETRY_PAUSE_MS, undefined, { signal });
  return { ...(asked && { inputResponses }), ...(requestState !== undefined && { requestState }) };
}

/** In 2025-11-25 a server may refuse a call until the user has been to some pages. */
async function visitedRequiredPages(peer: Peer, reply: Envelope, signal: AbortSignal): Promise<boolean> {
  const error = asObject(valueIn(reply.members.get("error")));
  const pages = error.code === URL_ELICITATION_REQUIRED ? asArray(asObject(error.data).elicitations) : [];
  for (const page of pages) {
    const { action } = await peer.questions.elicit(page, signal);
    if (action !== "accept") return false;
  }
  return pages.length > 0;
}
