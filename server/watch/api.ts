// Judges and records the calls that pass the relay in front of an HTTP API.
import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { bestDescribed } from "../../app/core/evidence/bases.ts";
import type { Exchange } from "../../app/core/evidence/exchange.ts";
import { Operations } from "../../app/core/evidence/operations.ts";
import { Unmatched } from "../../app/core/evidence/unmatched.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import type { Report } from "../../app/core/report/model.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { isJsonType } from "../../app/core/text/media-type.ts";
import { mediaTypeOf } from "../../app/core/verdict/head.ts";
import type { Judgement, JudgeOptions } from "../../app/core/verdict/model.ts";
import { openExchangeRecorder } from "../evidence/recorder.ts";
import { exchangeJudge } from "../session/judge-exchanges.ts";
import type { TapMessage, TapSettings } from "./api-tap.ts";
import type { Target } from "./relay.ts";
import { Reporter as Lines, summaryOf } from "./reporter.ts";

export type ApiWatchOptions = JudgeOptions & {
  target: Target;
  port: number;
  record?: string;
  /** Ends the watch. The calls that have passed by then are still judged. */
  signal: AbortSignal;
  onListening(address: string): void;
  /** Takes text that is ready to print. */
  say(text: string): void;
};

/** `lost` counts the calls that were passed on, and are missing from the report or the recording. */
export async function watchApi(source: Source, options: ApiWatchOptions): Promise<{ report: Report; lost: number }> {
  const { target, port, signal } = options;
  const { judge, reporter, masker } = exchangeJudge(source, options);
  const recorder = options.record
    ? openExchangeRecorder(options.record, { server: target.url.host, masker })
    : undefined;
  const operations = new Operations(source);
  const unmatched = new Unmatched();
  const lines = new Lines(options.say);
  const told = new Set<string>();
  const isNews = (key: string) => told.size < told.add(key).size;
  let lost = 0;

  function take(call: Exchange): void {
    const match = bestDescribed(operations.matches(call, target.url));
    if (!match) {
      unmatched.add(call);
      // A later description may have this operation.
      if (isJsonType(mediaTypeOf(call.head) ?? "")) recorder?.write(call, { source });
      return;
    }
    const { tool } = match;
    const exchange: Exchange = {
      ...call,
      toolId: tool.id,
      argumentsText: operations.argumentsOf(match, call.request?.text),
    };
    const faultsBefore = reporter.faults;
    const [judgement] = judge([{ tool, exchange }]) as [Judgement];
    const verdict = masker.verdict(judgement, exchange);
    if (reporter.faults > faultsBefore || (verdict.outcome === "unchecked" && isNews(tool.id)))
      lines.verdict(tool.id, verdict);
    recorder?.write(
      { ...exchange, verdict: { outcome: verdict.outcome, summary: summaryOf(verdict) } },
      { source, tool },
    );
  }

  function lose(why: string): void {
    lost += 1;
    if (isNews(why)) lines.say(why);
  }

  const backlog = new Int32Array(new SharedArrayBuffer(4));
  const workerData: TapSettings = { url: target.url.href, headers: target.headers, port, backlog };
  const worker = new Worker(new URL("./watch-relay.js", import.meta.url), { workerData });
  const stop = () => worker.postMessage("stop");
  if (signal.aborted) stop();
  else signal.addEventListener("abort", stop);
  try {
    for await (const [message] of on(worker, "message") as AsyncIterable<[TapMessage]>) {
      if (message.type === "closed") break;
      if (message.type === "problem") throw new Problem(message.message);
      if (message.type === "listening") options.onListening(message.address);
      if (message.type === "failure" && isNews(message.message)) lines.say(masker.words(message.message));
      if (message.type === "missed") lose(`A reply was passed on unchecked: ${message.why}.`);
      if (message.type !== "call") continue;
      try {
        take(message.call);
      } catch (error) {
        // The client depends on this process, so not even a full disk stops it.
        lose(messageOf(error));
      }
      Atomics.sub(backlog, 0, message.call.body.length);
    }
  } finally {
    await worker.terminate();
    recorder?.close();
  }
  for (const finding of unmatched.findings()) reporter.note(finding);
  return { report: reporter.report(), lost };
}
