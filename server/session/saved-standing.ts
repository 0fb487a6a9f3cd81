// Whether a saved call passes.
import type { Finding, Tool } from "../../app/core/model.ts";
import type { SavedCall } from "../../app/core/project/model.ts";
import type { CallResult } from "../../app/core/project/report.ts";
import type { Source } from "../../app/core/sources/load.ts";
import type { Verdict } from "../../app/core/verdict/model.ts";
import { exitCodeOf, statusOf } from "./exit-code.ts";
import type { JudgedReply } from "./model.ts";

const errorsOfSources = new WeakMap<Source, Map<string | undefined, Finding[]>>();

/** An MCP client that refuses a tool's definition never gets as far as its reply. */
export async function definitionErrors(source: Source, tool: Tool): Promise<Finding[]> {
  if (tool.kind !== "mcp") return [];
  if (!errorsOfSources.has(source)) {
    const { checkSource } = await import("../../app/core/lint/check.ts");
    const byTool = new Map<string | undefined, Finding[]>();
    for (const { schema: _, ...finding } of checkSource(source).findings.filter(isError))
      byTool.set(finding.toolId, [...(byTool.get(finding.toolId) ?? []), finding]);
    errorsOfSources.set(source, byTool);
  }
  return errorsOfSources.get(source)?.get(tool.id) ?? [];
}

const isError = ({ severity }: Finding) => severity === "error";

/** `findings` are the report's: the reply's, graded by `--strict`, and the definition's `refusals`. */
type Found = { findings: Finding[]; refusals: Finding[]; unmet: Finding[] };
type Standing = Pick<CallResult, "exitCode" | "failure" | "onlyFaults"> & { verdict: Verdict };

export function standingOf(call: SavedCall, { head, judgement }: JudgedReply, found: Found): Standing {
  const { reason, noSchema } = judgement;
  if (judgement.outcome === "failed")
    return { verdict: judgement, exitCode: 2, failure: reason ?? "No reply arrived." };
  const fault = found.findings.find(isError)?.message;
  const keptPromise = exitCodeOf(judgement) === 0;
  const outcome = fault && keptPromise ? "invalid" : judgement.outcome;
  const wrongAnswer = wrongStatus(call, statusOf(head)) ?? wrongOutcome(call, { ...judgement, outcome });
  // The values of a refusal are not worth comparing.
  const unmet = wrongAnswer ? [] : found.unmet;
  const verdict = {
    outcome,
    reason: outcome === judgement.outcome ? reason : undefined,
    noSchema,
    findings: [...unmet, ...found.findings],
  };
  const unexpected = wrongAnswer ?? unmet[0]?.message;
  if (unexpected) return { verdict, exitCode: 1, failure: unexpected };
  const failure =
    found.refusals[0]?.message ??
    (outcome === "invalid" && call.expect?.outcome !== "invalid" ? (fault ?? outcome) : undefined);
  return failure ? { verdict, exitCode: 1, failure, onlyFaults: true } : { verdict, exitCode: 0 };
}

/** A 4xx or 5xx fails even when it keeps to its schema, unless it is the status that was expected. */
function wrongStatus({ expectStatus }: SavedCall, status: number | undefined): string | undefined {
  if (status === undefined || (expectStatus === undefined ? status < 400 : status === expectStatus)) return undefined;
  return `The server answered ${status}${expectStatus === undefined ? "" : `, not ${expectStatus}`}.`;
}

/** Where a valid reply is wanted, an invalid one fails by its faults. */
function wrongOutcome({ expect }: SavedCall, verdict: Verdict): string | undefined {
  const { outcome, reason } = verdict;
  const wanted = expect?.outcome;
  if (outcome === wanted || (outcome === "invalid" && (wanted ?? "valid") === "valid")) return undefined;
  if (wanted) return `The verdict is ${outcome}, not ${wanted}.${reason ? ` ${reason}` : ""}`;
  return exitCodeOf(verdict) === 0 ? undefined : (reason ?? outcome);
}
