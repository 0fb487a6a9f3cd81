// A sweep for the page runs on a thread of its own, so that judging never stalls the proxy.
import type { MessagePort } from "node:worker_threads";
import { prepareCall } from "../../app/core/call/prepare.ts";
import { maskExchange } from "../../app/core/evidence/mask.ts";
import { exchangeLine, headerLine, toolListLine } from "../../app/core/evidence/recording-lines.ts";
import { messageOf } from "../../app/core/problem.ts";
import { parseProject } from "../../app/core/project/file.ts";
import { TOOL_OUTCOMES } from "../../app/core/report/model.ts";
import { isSecret } from "../../app/core/secrets/classify.ts";
import type { SweepProgress } from "../../app/core/sweep/model.ts";
import { savedCallsOf, seedsOf } from "../../app/core/sweep/seeds.ts";
import type { RawReply } from "../../app/core/verdict/model.ts";
import { loadContent } from "../../app/core/wire/load-content.ts";
import {
  type LiveProgress,
  type MoreValues,
  SWEEP_VERSION,
  type SweepJob,
  type SweepPart,
  type SweepResult,
} from "../../app/core/wire/sweep.ts";
import type { McpConnection } from "../runners/mcp/model.ts";
import { callAndJudge } from "../session/call.ts";
import { Sweep, type SweepSession } from "../session/sweep.ts";

export type ThreadStart = { job: SweepJob; text: Blob; files?: Blob };

export type ToThread =
  | { type: "cancel" }
  | ({ type: "more" } & MoreValues)
  | { type: "reply"; id: number; reply: RawReply; secrets: string[] };

/** An MCP call goes over the connection that the proxy holds, so no second server is started. */
export type FromThread =
  | { type: "progress"; progress: LiveProgress }
  | { type: "ended"; endedAt: number; parts: Partial<Record<SweepPart, Blob>> }
  | { type: "failed"; problem: string }
  | { type: "call"; id: number; name: string; argumentsText: string; timeoutMs?: number }
  | { type: "hangs" };

const PROGRESS_MS = 100;
/** A longer recording is dropped whole, since a part of it would mislead a fit. */
const RECORDING_BYTES = 64 * 2 ** 20;

function connectionThrough(port: MessagePort): McpConnection {
  const waiting = new Map<number, (reply: RawReply) => void>();
  let [count, secrets] = [0, [] as string[]];
  port.on("message", (message: ToThread) => {
    if (message.type !== "reply") return;
    secrets = message.secrets;
    waiting.get(message.id)?.(message.reply);
    waiting.delete(message.id);
  });
  const call: McpConnection["call"] = (name, argumentsText, options) =>
    new Promise((resolve) => {
      waiting.set(++count, resolve);
      port.postMessage({
        type: "call",
        id: count,
        name,
        argumentsText,
        timeoutMs: options?.timeoutMs,
      } satisfies FromThread);
    });
  return { call, secrets: () => secrets } as McpConnection;
}

export async function serveSweep(port: MessagePort, { job, text, files }: ThreadStart): Promise<void> {
  const post = (message: FromThread) => port.postMessage(message);
  const fail = (error: unknown) => post({ type: "failed", problem: messageOf(error) });
  let cancel = new AbortController();
  port.on("message", (message: ToThread) => message.type === "cancel" && cancel.abort());

  const source = await loadContent({ ...job, text, files });
  const connection = connectionThrough(port);
  const context = {
    source,
    env: process.env,
    signal: new AbortController().signal,
    connection: async () => connection,
  };
  const session: SweepSession = {
    source,
    origin: job.origin,
    prepare: async (tool, argumentsText, entered) => prepareCall(source, tool, argumentsText, entered?.settings ?? {}),
    call: (tool, call, options) => callAndJudge(context, tool, call, options),
    disconnect: async () => post({ type: "hangs" }),
  };

  let { values = [] } = job.choices;
  let recording: string[] | undefined = [];
  let [recorded, toldAt] = [0, 0];
  const tell = (progress: SweepProgress) => {
    if (!progress.waiting && performance.now() - toldAt < PROGRESS_MS) return;
    toldAt = performance.now();
    const outcomes = sweep.plans.map(({ id, role }) => (role === "call" ? sweep.reporter.outcomeOf(id) : "skipped"));
    post({
      type: "progress",
      progress: { ...progress, outcomes: outcomes.map((each) => (each ? TOOL_OUTCOMES.indexOf(each) : " ")).join("") },
    });
  };
  const sweep = new Sweep(session, {
    ...job,
    ...job.choices,
    seeds: job.project && seedsOf(savedCallsOf(parseProject(job.project.text), job.project.key, source)),
    entered: { settings: job.settings, bound: {} },
    onProgress: tell,
    onExchange(exchange, { tool }) {
      recorded += exchange.body.length;
      if (recorded > RECORDING_BYTES) recording = undefined;
      recording?.push(`${exchangeLine(maskExchange(sweep.masker, exchange, source, tool))}\n`);
    },
  });
  const { masker, destination } = sweep;
  masker.learn(job.secrets);
  recording.push(`${headerLine(Date.now(), destination.name)}\n`);
  if (source.catalog.kind === "mcp") recording.push(`${toolListLine(masker.schema(await text.text()))}\n`);

  async function run(): Promise<void> {
    const report = await sweep.run(cancel.signal);
    const isPlain = ([name, value]: [string, string]) =>
      !isSecret({ name, value, marks: job.settings.marks }) && masker.text(value) === value;
    const endedAt = Date.now();
    const result: SweepResult = {
      version: SWEEP_VERSION,
      endedAt,
      destination: destination.name,
      revision: job.revision,
      values: values.filter(isPlain),
      report,
    };
    const [json, sightings] = [result, sweep.reporter.sightings()].map((part) => new Blob([JSON.stringify(part)]));
    cancel = new AbortController();
    post({ type: "ended", endedAt, parts: { result: json, sightings, recording: recording && new Blob(recording) } });
  }
  port.on("message", (message: ToThread) => {
    if (message.type !== "more") return;
    values = message.values;
    Promise.resolve()
      .then(() => sweep.give(message.toolIds, values))
      .then(run)
      .catch(fail);
  });
  await run();
}
