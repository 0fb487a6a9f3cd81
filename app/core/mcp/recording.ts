// The calls in a recording's lines, and a recording of an MCP server as a source of its own.
import type { Exchange } from "../evidence/exchange.ts";
import { type RecordingLine, readLine, type TrafficLine, type VerdictLine } from "../evidence/recording-lines.ts";
import { Problem } from "../problem.ts";
import { MASK } from "../secrets/mask.ts";
import type { ReplyHead } from "../verdict/model.ts";
import { Conversation, type FinishedCall } from "./conversation.ts";
import { envelopeFault, readEnvelopes } from "./envelope.ts";
import { errorFinding, gluedMessage } from "./faults.ts";
import { textOf, valueIn } from "./skim.ts";
import { isMessage } from "./traffic.ts";

export type RecordedCall = {
  tool: string;
  argumentsText: string;
  head: ReplyHead;
  /** The whole JSON-RPC message; empty when none came. */
  replyText: string;
  time: number;
  elapsedMs: number;
  /** Set when the tool was listed with another definition later on. */
  outdated?: boolean;
} & Partial<Pick<VerdictLine, "outcome" | "summary">>;

export type Recording = { snapshot: string; calls: RecordedCall[] };

/** `reply` is the scope and the id by which a later line gives the verdict. */
type EndedCall = Exchange & { reply?: string };

const encoder = new TextEncoder();

/** The calls that a line ends. `conversation` has heard the lines before it. */
export function callsEndedBy(line: RecordingLine, conversation: Conversation): EndedCall[] {
  if ("exchange" in line) return [line.exchange];
  if ("toolList" in line) conversation.learnSnapshot(encoder.encode(line.toolList));
  if (!("traffic" in line)) return [];
  const { time, scope, channel, protocol, text, ends, after } = line.traffic;
  const from = channel === "sent" ? "client" : "server";
  const unreadable = after === undefined ? undefined : gluedMessage(after);
  const messages = isMessage(channel)
    ? readEnvelopes(encoder.encode(text)).map((each) => ({ ...each, unreadable }))
    : [];
  const ended = ends
    ? conversation.end(scope, text, time)
    : messages.flatMap((message) => conversation.hear({ scope, time, protocol, message, from }) ?? []);
  return ended.map((call) => exchangeOf(call, scope, text.includes(MASK)));
}

function exchangeOf(finished: FinishedCall, scope: string, masked: boolean): EndedCall {
  const { tool: toolId, argumentsText, protocol, time, elapsedMs } = finished;
  const call = { toolId, argumentsText, time };
  if ("failure" in finished) {
    const head: ReplyHead = { kind: "failed", elapsedMs, findings: [errorFinding("no-reply", finished.failure)] };
    return { ...call, head, body: new Uint8Array(), verdict: { outcome: "failed", summary: finished.failure } };
  }
  const { reply } = finished;
  const findings = [envelopeFault(reply, "tools/call") ?? []].flat();
  const head: ReplyHead = { kind: "mcp", protocol, elapsedMs, findings, ...(masked && { masked }) };
  return { ...call, head, body: reply.bytes, reply: `${scope} ${reply.id}` };
}

export function readRecording(text: string, onTraffic?: (line: TrafficLine, bytes: Uint8Array) => void): Recording {
  const conversation = new Conversation();
  const calls: [RecordedCall, definition?: Uint8Array][] = [];
  const byReply = new Map<string | undefined, RecordedCall>();

  for (const lineText of text.split("\n")) {
    const line = readLine(lineText);
    if (!line) continue;
    if ("traffic" in line) onTraffic?.(line.traffic, encoder.encode(line.traffic.text));
    if ("verdict" in line) {
      const { scope, id, outcome, summary } = line.verdict;
      Object.assign(byReply.get(`${scope} ${id}`) ?? {}, { outcome, summary });
    }
    for (const ended of callsEndedBy(line, conversation)) {
      const call = recorded(ended);
      calls.push([call, conversation.tools.get(call.tool)]);
      byReply.set(ended.reply, call);
    }
  }
  return { calls: markOutdated(calls, conversation), snapshot: snapshotWithUnlisted(calls, conversation) };
}

function recorded({ toolId = "", argumentsText = "{}", http, head, body, time, verdict }: Exchange): RecordedCall {
  if (http || head.kind === "mtp") {
    throw new Problem(
      "This recording holds replies, and no description of their tools. Open that description, and drop the recording on it or pass it to --replies.",
    );
  }
  return {
    tool: toolId,
    argumentsText,
    head,
    replyText: textOf(body),
    time,
    elapsedMs: head.elapsedMs ?? 0,
    ...verdict,
  };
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
