// The JSON Lines file that `--record` appends to. Each run starts with a header. `watch` writes an MCP server's traffic
// message by message; every other call is one exchange line.
import { tryParseJson } from "../json/text.ts";
import { asObject, isObject, type Json, type JsonObject } from "../json/value.ts";
import type { Channel } from "../mcp/model.ts";
import { Problem } from "../problem.ts";
import { base64OfBytes, bytesOfBase64 } from "../text/base64.ts";
import type { Outcome } from "../verdict/model.ts";
import type { Exchange } from "./exchange.ts";

/** Version 1 had only traffic and verdict lines. */
const VERSION = 2;
const HEADER_START = /^\s*\{\s*"outshape"\s*:\s*"recording"/;

/** `sent` is from the client. `text` is a string, so that a message keeps its exact text even when it is not JSON. */
export type TrafficLine = {
  time: number;
  scope: string;
  channel: Channel;
  text: string;
  protocol?: string;
  /** On a note after which no reply can come in its scope. */
  ends?: boolean;
  /** What the server wrote before this message on the same line, so that no client could read it. */
  after?: string;
};

/** The verdict on the latest call that the reply with this id ended. It was reached before any secret was masked. */
export type VerdictLine = { scope: string; id: string; outcome: Outcome; summary?: string };

export type RecordingLine =
  { traffic: TrafficLine } | { verdict: VerdictLine } | { exchange: Exchange } | { toolList: string };

export const isRecording = (text: string): boolean => HEADER_START.test(text.slice(0, 200));

export const headerLine = (time: number, server: string): string =>
  JSON.stringify({ outshape: "recording", version: VERSION, time, server });

export const toolListLine = (toolList: string): string => JSON.stringify({ toolList });

const strictDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();

/** The body stays readable where it is UTF-8, and keeps its bytes either way. */
export function exchangeLine({ body, ...rest }: Exchange): string {
  try {
    return JSON.stringify({ ...rest, text: strictDecoder.decode(body) });
  } catch {
    return JSON.stringify({ ...rest, base64: base64OfBytes(body) });
  }
}

const OUTCOMES: unknown[] = ["valid", "invalid", "unchecked", "tool-error", "failed"] satisfies Outcome[];
const CHANNELS: unknown[] = ["sent", "received", "stderr", "stdout", "note"] satisfies Channel[];
const isText = (value: unknown) => typeof value === "string";
const isOptionalText = (value: unknown) => value === undefined || isText(value);
const isListOf = (value: unknown, fits: (item: Json) => boolean) => Array.isArray(value) && value.every(fits);

/** Nothing for a header, nor for a line that is cut short, as the last one is while it is being written, or of the wrong shape. */
export function readLine(text: string): RecordingLine | undefined {
  const line = asObject(tryParseJson(text));
  if (line.outshape === "recording") {
    if (line.version === 1 || line.version === VERSION) return undefined;
    throw new Problem(`This recording has a format other than version 1 or ${VERSION}. A newer Outshape may read it.`);
  }
  if (isText(line.toolList)) return { toolList: line.toolList };
  if ("head" in line) return exchangeIn(line);
  if (!isText(line.scope) || ![line.protocol, line.summary, line.after].every(isOptionalText)) return undefined;
  if ("outcome" in line) return OUTCOMES.includes(line.outcome) ? { verdict: line as VerdictLine } : undefined;
  const isTraffic = CHANNELS.includes(line.channel) && isText(line.text) && typeof line.time === "number";
  return isTraffic ? { traffic: line as TrafficLine } : undefined;
}

function exchangeIn({ text, base64, ...rest }: JsonObject): RecordingLine | undefined {
  const body = isText(text) ? encoder.encode(text) : isText(base64) ? bytesOfBase64(base64) : undefined;
  const { http, verdict } = rest;
  const isWhole =
    isHead(asObject(rest.head)) &&
    typeof rest.time === "number" &&
    [rest.toolId, rest.argumentsText].every(isOptionalText) &&
    (http === undefined || (isObject(http) && isText(http.method) && isText(http.url))) &&
    (verdict === undefined ||
      (isObject(verdict) && OUTCOMES.includes(verdict.outcome) && isOptionalText(verdict.summary)));
  return body && isWhole ? { exchange: { ...rest, body } as unknown as Exchange } : undefined;
}

function isHead({ kind, findings = [], ...head }: JsonObject): boolean {
  if (!isListOf(findings, (each) => isObject(each) && isText(each.rule) && isText(each.message))) return false;
  if (kind === "mcp") return isText(head.protocol);
  if (kind === "mtp") return isText(head.stderr);
  const isPair = (pair: Json) => isListOf(pair, isText) && (pair as Json[]).length === 2;
  return kind === "failed" || (kind === "http" && typeof head.status === "number" && isListOf(head.headers, isPair));
}
