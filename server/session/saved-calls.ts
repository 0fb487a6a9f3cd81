import { stringifyJson } from "../../app/core/json/text.ts";
import type { Tool } from "../../app/core/model.ts";
import { messageOf } from "../../app/core/problem.ts";
import { mappingOf } from "../../app/core/project/mappings.ts";
import type { SavedCall } from "../../app/core/project/model.ts";
import type { CallResult } from "../../app/core/project/report.ts";
import { settingsOf } from "../../app/core/project/settings.ts";
import { expandSource } from "../../app/core/project/sources.ts";
import { expandVariables } from "../../app/core/project/variables.ts";
import { hasOutputSchema } from "../../app/core/sources/output-schema.ts";
import { findTool } from "../../app/core/sources/select.ts";
import { contractFor } from "../../app/core/verdict/contract.ts";
import type { Contract, JudgeOptions } from "../../app/core/verdict/model.ts";
import { filesIn } from "../runners/payload.ts";
import { exitCodeOfCall, statusOf } from "./exit-code.ts";
import type { JudgedReply } from "./model.ts";
import type { SavedSources } from "./saved-sources.ts";

type Options = JudgeOptions & {
  /** For calls that have no time limit of their own. */
  timeoutMs?: number;
  onStart?(call: SavedCall, index: number): void;
  onResult?(result: CallResult, index: number): void;
};
type Result = Omit<CallResult, "name" | "source" | "tool" | "passed">;

/**
 * One at a time and in the file's order, since a call may depend on what an earlier one did. Once the signal is
 * aborted no more are started, and those have no result.
 */
export async function runSavedCalls(
  sources: SavedSources,
  calls: SavedCall[],
  options: Options,
): Promise<CallResult[]> {
  const results: CallResult[] = [];
  for (const [index, call] of calls.entries()) {
    if (sources.options.signal?.aborted) break;
    options.onStart?.(call, index);
    const result = await runSavedCall(sources, { timeoutMs: options.timeoutMs, ...call }, options);
    results.push(result);
    options.onResult?.(result, index);
  }
  return results;
}

/** It never rejects: a call that cannot be made is a `failed` one. */
async function runSavedCall(sources: SavedSources, saved: SavedCall, options: Options): Promise<CallResult> {
  const result = await attempt(sources, saved, options).catch((error): Result => {
    const reason = messageOf(error);
    return { outcome: "failed", exitCode: 2, reason, failure: reason, findings: [] };
  });
  const { name, source, tool } = saved;
  const { reason, failure, findings } = result;
  const { words, finding } = sources.masker;
  const masked = {
    reason: reason && words(reason),
    failure: failure && words(failure),
    findings: findings.map(finding),
  };
  return { name, source, tool, passed: result.exitCode === 0, ...result, ...masked };
}

async function attempt(sources: SavedSources, saved: SavedCall, options: Options): Promise<Result> {
  const { folder, lookUp, masker } = sources;
  const call = expandVariables(saved, lookUp);
  const session = await sources.open(saved.source);
  const tool = findTool(session.source, call.tool);
  const { settings, bound } = settingsOf(call, expandSource(sources.written(saved.source), lookUp), folder);
  // A variable that is written out in the file is no secret.
  const plainVariables = bound.env?.map(([name]) => name);
  const entered = { settings: { ...settings, plainVariables }, bound };
  const prepared = await session.prepare(tool, stringifyJson(call.arguments ?? {}), entered);
  masker.learn(prepared.call.secrets);
  const contract = await mappedContract(sources, saved.source, tool);

  const judged = await session.call(tool, prepared.call, {
    formats: options.formats,
    contract,
    files: filesIn(folder),
    onSecret: (secret) => masker.learn([secret]),
  });
  if (judged.head.kind === "failed" && session.isLive) await sources.close(saved.source);
  const heldTo = contract ?? contractFor(session.source, { tool: tool.id }, judged.head);
  const { outcome, reason, noSchema, findings } = masker.verdict(judged.judgement, judged, heldTo);
  const exitCode = exitCodeOfCall(judged, call.expectStatus);
  const failure = exitCode === 0 ? undefined : failureOf(judged, call.expectStatus);
  const { elapsedMs } = judged.head;
  return { outcome, reason, noSchema, exitCode, failure, status: statusOf(judged.head), elapsedMs, findings };
}

function failureOf({ head, judgement }: JudgedReply, expectStatus?: number): string {
  const status = statusOf(head);
  if (status !== undefined && expectStatus !== undefined && status !== expectStatus) {
    return `The server answered ${status}, not ${expectStatus}.`;
  }
  const fault = judgement.findings.find(({ severity }) => severity === "error")?.message;
  if (expectStatus === undefined && status !== undefined && status >= 400) return `The server answered ${status}.`;
  return (judgement.outcome === "invalid" ? fault : judgement.reason) ?? fault ?? judgement.outcome;
}

async function mappedContract(sources: SavedSources, key: string, tool: Tool): Promise<Contract | undefined> {
  const mappings = (sources.project.mappings ?? []).filter(({ source }) => source === key);
  const mapping = mappingOf(mappings, { id: tool.id, kind: tool.kind, hasSchema: hasOutputSchema(tool) });
  if (!mapping) return undefined;
  const { contractOfMapping } = await import("../../app/core/export/mapping.ts");
  const { source } = await sources.open(mapping.schemas);
  return contractOfMapping(source, tool.id, mapping.targets);
}
