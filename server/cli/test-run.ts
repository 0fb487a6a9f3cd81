// Runs one saved call.
import { prepareCall } from "../../app/core/call/prepare.ts";
import { stringifyJson } from "../../app/core/json/text.ts";
import { own } from "../../app/core/json/value.ts";
import type { Tool } from "../../app/core/model.ts";
import { messageOf } from "../../app/core/problem.ts";
import type { SavedCall } from "../../app/core/project/model.ts";
import type { CallResult } from "../../app/core/project/report.ts";
import { settingsOf } from "../../app/core/project/settings.ts";
import { expandSource } from "../../app/core/project/sources.ts";
import { expandVariables } from "../../app/core/project/variables.ts";
import { createMask } from "../../app/core/secrets/mask.ts";
import { maskFinding } from "../../app/core/secrets/reply.ts";
import { findTool } from "../../app/core/sources/select.ts";
import type { Contract, JudgeOptions } from "../../app/core/verdict/model.ts";
import { filesIn } from "../runners/payload.ts";
import { exitCodeOfCall, type Judged, judgedCall, statusOf } from "./call-judged.ts";
import { completeSettings } from "./call-settings.ts";
import type { SavedSources } from "./test-sources.ts";

type Options = JudgeOptions & { signal: AbortSignal };
type Result = Omit<CallResult, "name" | "source" | "tool" | "passed">;

/** It never rejects: a call that cannot be made is a `failed` one. */
export async function runSavedCall(sources: SavedSources, saved: SavedCall, options: Options): Promise<CallResult> {
  const result = await attempt(sources, saved, options).catch((error): Result => {
    const reason = messageOf(error);
    return { outcome: "failed", exitCode: 2, reason, failure: reason, findings: [] };
  });
  const { name, source, tool } = saved;
  const { reason, failure, findings } = result;
  const hide = createMask(sources.secrets);
  const masked = {
    reason: reason && hide(reason),
    failure: failure && hide(failure),
    findings: findings.map((each) => maskFinding(each, hide)),
  };
  return { name, source, tool, passed: result.exitCode === 0, ...result, ...masked };
}

async function attempt(sources: SavedSources, saved: SavedCall, options: Options): Promise<Result> {
  const { folder, lookUp, secrets } = sources;
  const call = expandVariables(saved, lookUp);
  const opened = await sources.open(saved.source, options.signal);
  const tool = findTool(opened.source, call.tool);
  const { settings, bound } = settingsOf(call, expandSource(sources.written(saved.source), lookUp), folder);
  // A variable that is written out in the file is no secret.
  const plainVariables = bound.env?.map(([name]) => name);
  const complete = completeSettings(opened, tool, { ...settings, plainVariables }, bound);
  const prepared = prepareCall(opened.source, tool, stringifyJson(call.arguments ?? {}), complete);
  for (const secret of prepared.call.secrets) secrets.add(secret);

  const judged = await judgedCall(opened, prepared.call, {
    ...options,
    toolId: tool.id,
    contract: await mappedContract(sources, saved.source, tool, options.signal),
    files: filesIn(folder),
    onSecret: (secret) => secrets.add(secret),
  });
  if (judged.head.kind === "failed" && opened.connection) await sources.close(saved.source);
  const { outcome, reason, noSchema, findings } = judged.judgement;
  const exitCode = exitCodeOfCall(judged, call.expectStatus);
  const failure = exitCode === 0 ? undefined : failureOf(judged, call.expectStatus);
  const { elapsedMs } = judged.head;
  return { outcome, reason, noSchema, exitCode, failure, status: statusOf(judged.head), elapsedMs, findings };
}

function failureOf({ head, judgement }: Judged, expectStatus?: number): string {
  const status = statusOf(head);
  if (status !== undefined && expectStatus !== undefined && status !== expectStatus) {
    return `The server answered ${status}, not ${expectStatus}.`;
  }
  const fault = judgement.findings.find(({ severity }) => severity === "error")?.message;
  if (expectStatus === undefined && status !== undefined && status >= 400) return `The server answered ${status}.`;
  return (judgement.outcome === "invalid" ? fault : judgement.reason) ?? fault ?? judgement.outcome;
}

async function mappedContract(
  sources: SavedSources,
  key: string,
  { id: toolId, kind, outputs }: Tool,
  signal: AbortSignal,
): Promise<Contract | undefined> {
  // Clients hold a tool to its own schema, once it has one.
  if (kind !== "mcp" || outputs.some(({ schema }) => schema !== undefined)) return undefined;
  const mapping = sources.project.mappings?.find(({ source, tools }) => source === key && own(tools, toolId)?.length);
  if (!mapping) return undefined;
  const { contractOfMapping } = await import("../../app/core/export/mapping.ts");
  const { source } = await sources.open(mapping.schemas, signal);
  return contractOfMapping(source, toolId, own(mapping.tools, toolId) ?? []);
}
