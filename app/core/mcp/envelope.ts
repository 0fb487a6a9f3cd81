import { asObject, asText, isObject } from "../json/value.ts";
import type { Finding } from "../model.ts";
import { listOf, quote } from "../text/phrases.ts";
import { holdsObject, itemsOf, membersOf, stringIn, textOf, valueIn } from "./skim.ts";

/** One JSON-RPC message, with its members still unparsed. */
export type Envelope = {
  bytes: Uint8Array;
  members: Map<string, Uint8Array>;
  /** As JSON text, so that `1` and `"1"` differ. */
  id?: string;
  method?: string;
  /** What keeps a client from reading it at all, such as a log on the same line. */
  unreadable?: Finding;
};

const REPLY_KEYS = ["jsonrpc", "id", "result", "error"];

/** The messages in a line, an event or a body: several for a batch, none for anything that is not JSON-RPC. */
export function readEnvelopes(bytes: Uint8Array): Envelope[] {
  return (itemsOf(bytes) ?? [bytes]).map(envelopeOf).filter(isMessage);
}

export function envelopeOf(bytes: Uint8Array): Envelope {
  const members = membersOf(bytes);
  const id = members.get("id");
  const idString = stringIn(id);
  const idText = idString === undefined ? id && textOf(id) : JSON.stringify(idString);
  return { bytes, members, id: idText, method: stringIn(members.get("method")) };
}

/** Loose on purpose: a reply that lacks `jsonrpc` is a malformed reply, while `{"level":30,"id":4}` is a log line. */
function isMessage({ members, id }: Envelope): boolean {
  if (members.has("jsonrpc")) return true;
  return id !== undefined && (members.has("result") || members.has("error"));
}

/** The members of a reply's result. */
export const resultOf = (reply: Envelope): Map<string, Uint8Array> => membersOf(reply.members.get("result"));

/** A JSON-RPC error in the server's own words. */
export function errorText(reply: Envelope): string {
  const { code, message } = asObject(valueIn(reply.members.get("error")));
  return `${asText(message) ?? "no message"} (error ${asText(code) ?? "without a code"})`;
}

/** What makes a reply no JSON-RPC 2.0 response to a client. */
export function envelopeFault(reply: Envelope, method: string): Finding | undefined {
  const fault = describeFault(reply.members);
  if (!fault) return reply.unreadable;
  return {
    rule: "malformed-envelope",
    severity: "error",
    message: `The reply to ${method} ${fault}.`,
    hint: 'A reply is {"jsonrpc":"2.0","id":…} with either a "result" object or an "error". The official clients drop any other message, and wait until they time out.',
  };
}

function describeFault(members: Map<string, Uint8Array>): string | undefined {
  const [version, result, error] = ["jsonrpc", "result", "error"].map((key) => members.get(key));
  const shown = (part: Uint8Array) => textOf(part.subarray(0, 40));
  if (!version) return 'has no "jsonrpc" member';
  if (stringIn(version) !== "2.0") return `has "jsonrpc": ${shown(version)}, not "2.0"`;
  if (result && error) return 'has both "result" and "error"';
  if (!result && !error) return 'has neither "result" nor "error"';
  if (result && !holdsObject(result)) return `has the result ${shown(result)}, not an object`;
  if (error && !isErrorObject(error)) return 'has an "error" without an integer "code" and a text "message"';
  const extra = [...members.keys()].filter((key) => !REPLY_KEYS.includes(key));
  return extra.length > 0 ? `has ${listOf(extra.map(quote), "and")} beside its result` : undefined;
}

function isErrorObject(bytes: Uint8Array): boolean {
  const error = valueIn(bytes);
  return isObject(error) && Number.isInteger(error.code) && typeof error.message === "string";
}

/** A finished 2026 task holds its call's result or error. This puts those exact bytes in an envelope of their own. */
export function taskOutcome(reply: Envelope): Envelope | undefined {
  const state = resultOf(reply);
  const key = state.has("error") ? "error" : "result";
  const outcome = state.get(key);
  if (!outcome) return undefined;
  return envelopeOf(new TextEncoder().encode(`{"jsonrpc":"2.0","id":${reply.id},"${key}":${textOf(outcome)}}`));
}
