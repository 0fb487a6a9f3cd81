import type { Call, PreparedCall } from "../../app/core/call/model.ts";
import { prepareCall } from "../../app/core/call/prepare.ts";
import { completeSettings, type EnteredSettings } from "../../app/core/call/settings.ts";
import type { Tool } from "../../app/core/model.ts";
import { Problem } from "../../app/core/problem.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { quote } from "../../app/core/text/phrases.ts";
import { contractFor } from "../../app/core/verdict/contract.ts";
import { decodeReply } from "../../app/core/verdict/decode.ts";
import type { SourceOrigin } from "../../app/core/wire/origin.ts";
import type { McpConnection } from "../runners/mcp/model.ts";
import type { Files } from "../runners/payload.ts";
import { runCall } from "../runners/run.ts";
import { judgeInTime } from "./judge.ts";
import type { CallOptions, JudgedReply, SessionOptions } from "./model.ts";

type Context = Pick<SessionOptions, "env" | "onProgress"> & {
  source: Source;
  signal: AbortSignal;
  connection(): Promise<McpConnection | undefined>;
};

const noFiles: Files = (name) => Promise.reject(new Problem(`This call may send no file, and names ${quote(name)}.`));

export function prepare(
  source: Source,
  origin: SourceOrigin,
  tool: Tool,
  argumentsText: string,
  entered: EnteredSettings = { settings: {}, bound: {} },
): PreparedCall {
  return prepareCall(source, tool, argumentsText, completeSettings(origin, tool, entered));
}

export async function callAndJudge(
  { source, env, onProgress, connection, signal: sessionSignal }: Context,
  { id: toolId }: Tool,
  call: Call,
  options: CallOptions,
): Promise<JudgedReply> {
  const { files = noFiles, onSecret = () => {}, formats } = options;
  // Each call has a signal of its own, since Node prints a warning about a signal with many listeners.
  const signal = AbortSignal.any(options.signal ? [sessionSignal, options.signal] : [sessionSignal]);
  onProgress?.({ step: "calling", toolId });
  const { head, body } = await runCall(call, {
    signal,
    env,
    files,
    onSecret,
    streamMs: options.streamMs,
    async connection() {
      signal.throwIfAborted();
      return connection();
    },
    onProgress: (reported) => onProgress?.({ step: "calling", toolId, reported }),
  });
  const reply = decodeReply(head, body);
  const contract = options.contract ?? contractFor(source, { tool: toolId }, head);
  return {
    head: reply.head,
    body,
    raw: reply.text,
    judgement: judgeInTime(contract, reply.head, reply.text, { formats }),
  };
}
