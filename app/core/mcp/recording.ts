// The JSON Lines file that `outshape watch --record` appends to. Each run starts with a header.
import { tryParseJson } from "../json/text.ts";
import { asObject } from "../json/value.ts";
import { Problem } from "../problem.ts";
import type { Outcome } from "../verdict/model.ts";
import { Conversation, type FinishedCall } from "./conversation.ts";
import { readEnvelopes } from "./envelope.ts";
import type { Channel } from "./model.ts";
import { textOf, valueIn } from "./skim.ts";
import { isMessage } from "./traffic.ts";

const VERSION = 1;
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
};

/** The verdict on the latest call that the reply with this id ended. It was reached before any secret was masked. */
export type VerdictLine = { scope: string; id: string; outcome: Outcome; summary?: string };

export type RecordedCall = {
  tool: string;
  argumentsText: string;
  /** The whole JSON-RPC message; empty when none came. */
  replyText: string;
  protocol: string;
  time: number;
  elapsedMs: number;
  /** Set when the tool was listed with another definition later on. */
  outdated?: boolean;
} & Partial<Pick<VerdictLine, "outcome" | "summary">>;

export type Recording = { snapshot: string; calls: RecordedCall[] };

export const headerLine = (time: number, server: string): string =>
  JSON.stringify({ outshape: "recording", version: VERSION, time, server });

export const isRecording = (text: string): boolean => HEADER_START.test(text.slice(0, 200));

/** Skips a line that is cut short, as the last one is while it is being written. */
export function readRecording(text: string, onTraffic?: (line: TrafficLine, bytes: Uint8Array) => void): Recording {
  const conversation = new Conversation();
  const encoder = new TextEncoder();
  const calls: [RecordedCall, definition?: Uint8Array][] = [];
  const byReply = new Map<string, RecordedCall>();

  for (const line of linesOf(text)) {
    if ("outcome" in line) {
      Object.assign(byReply.get(`${line.scope} ${line.id}`) ?? {}, { outcome: line.outcome, summary: line.summary });
      continue;
    }
    const { time, scope, channel, protocol } = line;
    const bytes = encoder.encode(line.text);
    onTraffic?.(line, bytes);
    const from = channel === "sent" ? "client" : "server";
    const messages = isMessage(channel) ? readEnvelopes(bytes) : [];
    const ended = line.ends
      ? conversation.end(scope, line.text, time)
      : messages.flatMap((message) => conversation.hear({ scope, time, protocol, message, from }) ?? []);
    for (const finished of ended) {
      const call = recorded(finished);
      calls.push([call, conversation.tools.get(call.tool)]);
      if ("reply" in finished) byReply.set(`${scope} ${finished.reply.id}`, call);
    }
  }
  return { calls: markOutdated(calls, conversation), snapshot: snapshotWithUnlisted(calls, conversation) };
}

function recorded(finished: FinishedCall): RecordedCall {
  const { tool, argumentsText, protocol, time, elapsedMs } = finished;
  const call = { tool, argumentsText, protocol, time, elapsedMs };
  if ("reply" in finished) return { ...call, replyText: textOf(finished.reply.bytes) };
  return { ...call, replyText: "", outcome: "failed", summary: finished.failure };
}

function markOutdated(calls: [RecordedCall, Uint8Array?][], { tools }: Conversation): RecordedCall[] {
  return calls.map(([call, then]) => {
    const now = tools.get(call.tool);
    return then && then !== now && textOf(then) !== textOf(now) ? Object.assign(call, { outdated: true }) : call;
  });
}

/** A client may call a tool that it knows from an earlier run, and each call needs a tool to stand under. */
function snapshotWithUnlisted(calls: [RecordedCall, Uint8Array?][], conversation: Conversation): string {
  // One definition that is not JSON would make them all unreadable.
  for (const [name, tool] of conversation.tools) if (valueIn(tool) === undefined) conversation.tools.delete(name);
  for (const [{ tool: name }] of calls) {
    if (conversation.tools.has(name)) continue;
    const description = "The client called this tool, but the recording holds no readable definition of it.";
    conversation.tools.set(
      name,
      new TextEncoder().encode(JSON.stringify({ name, description, inputSchema: { type: "object" } })),
    );
  }
  return conversation.snapshot();
}

const OUTCOMES: unknown[] = ["valid", "invalid", "unchecked", "tool-error", "failed"] satisfies Outcome[];
const CHANNELS: unknown[] = ["sent", "received", "stderr", "stdout", "note"] satisfies Channel[];
const isOptionalText = (value: unknown) => value === undefined || typeof value === "string";

function* linesOf(text: string): Generator<TrafficLine | VerdictLine> {
  for (const lineText of text.split("\n")) {
    const line = asObject(tryParseJson(lineText));
    if (line.outshape === "recording" && line.version !== VERSION) {
      throw new Problem(`This recording has a format other than version ${VERSION}. A newer Outshape may read it.`);
    }
    if (typeof line.scope !== "string" || !isOptionalText(line.protocol) || !isOptionalText(line.summary)) continue;
    if (OUTCOMES.includes(line.outcome)) yield line as VerdictLine;
    else if (
      !("outcome" in line) &&
      CHANNELS.includes(line.channel) &&
      typeof line.text === "string" &&
      typeof line.time === "number"
    ) {
      yield line as TrafficLine;
    }
  }
}
