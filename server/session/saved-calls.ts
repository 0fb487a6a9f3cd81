// Runs saved calls, and sums their replies up in one report.
import { valueAt } from "../../app/core/json/pointer.ts";
import { stringifyJson } from "../../app/core/json/text.ts";
import { type Json, mapValues } from "../../app/core/json/value.ts";
import type { Finding, Tool } from "../../app/core/model.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { uncaptured, unmetValues } from "../../app/core/project/expect.ts";
import { mappingOf } from "../../app/core/project/mappings.ts";
import type { SavedCall } from "../../app/core/project/model.ts";
import type { CallResult } from "../../app/core/project/report.ts";
import { joinReports, prefixOf } from "../../app/core/project/test-report.ts";
import { capturesIn, expandValue, expandVariables } from "../../app/core/project/variables.ts";
import type { Report } from "../../app/core/report/model.ts";
import { Reporter } from "../../app/core/report/reporter.ts";
import { viewOfBundle } from "../../app/core/schema/standalone.ts";
import { hasOutputSchema } from "../../app/core/sources/output-schema.ts";
import { findTool } from "../../app/core/sources/select.ts";
import { contractFor } from "../../app/core/verdict/contract.ts";
import { faultOf } from "../../app/core/verdict/fault.ts";
import type { Contract, JudgeOptions } from "../../app/core/verdict/model.ts";
import { filesIn } from "../runners/payload.ts";
import { statusOf } from "./exit-code.ts";
import type { Session } from "./model.ts";
import { prepareSaved } from "./saved-request.ts";
import type { SavedSources } from "./saved-sources.ts";
import { definitionErrors, standingOf } from "./saved-standing.ts";

type Options = JudgeOptions & {
  /** For calls that have no time limit of their own. */
  timeoutMs?: number;
  strict?: boolean;
  onStart?(call: SavedCall, index: number): void;
  onResult?(result: CallResult, index: number): void;
};
type Result = Omit<CallResult, "name" | "source" | "tool" | "passed">;

export class SavedRun {
  readonly #sources: SavedSources;
  readonly #options: Options;
  readonly #reporters = new Map<string, Reporter>();
  /** The captures that are used as credentials, whatever their fields are called. */
  readonly #secretCaptures: Set<string>;

  constructor(sources: SavedSources, options: Options) {
    this.#sources = sources;
    this.#options = options;
    const entries = [...sources.project.calls, ...Object.values(sources.project.sources)];
    const authorization = (headers = {}) => Object.entries(headers).filter(([name]) => /^authorization$/i.test(name));
    this.#secretCaptures = new Set(
      capturesIn(entries.map(({ credentials, token, headers }) => [credentials, token, authorization(headers)])),
    );
  }

  /**
   * One at a time and in the file's order, since a call may depend on what an earlier one did. Once the signal is
   * aborted no more are started, and those have no result.
   */
  async run(calls: SavedCall[]): Promise<{ results: CallResult[]; report: Report }> {
    const results: CallResult[] = [];
    for (const [index, call] of calls.entries()) {
      if (this.#sources.options.signal?.aborted) break;
      this.#options.onStart?.(call, index);
      const result = await this.#resultOf(call);
      results.push(result);
      this.#options.onResult?.(result, index);
    }
    const report = joinReports([...this.#reporters].map(([key, each]) => [this.#prefixOf(key), each.report()]));
    if (results.length < calls.length) report.stopped = "The run was interrupted.";
    return { results, report };
  }

  #prefixOf = (key: string) => prefixOf(Object.keys(this.#sources.project.sources), key);

  /** It never rejects: a call that cannot be made is a `failed` one. */
  async #resultOf(saved: SavedCall): Promise<CallResult> {
    const { name, source, tool } = saved;
    const { words, finding } = this.#sources.maskerOf(source);
    const result = await this.#attempt(saved).catch((error): Result => {
      const reason = words(messageOf(error));
      const findings = error instanceof Problem ? error.findings.map(finding) : [];
      return { outcome: "failed", exitCode: 2, reason, failure: reason, findings };
    });
    // A value of an earlier call must not stand in for one that this call did not give.
    if (!result.captured) for (const each of Object.keys(saved.capture ?? {})) this.#sources.captured.delete(each);
    return { name, source, tool, passed: result.exitCode === 0, ...result };
  }

  #reporterOf(key: string, { source }: Session): Reporter {
    const known = this.#reporters.get(key);
    if (known) return known;
    const { strict } = this.#options;
    const reporter = new Reporter(source, {
      strict,
      masker: this.#sources.maskerOf(key),
      uncalled: "It has no saved call.",
    });
    for (const call of this.#sources.project.calls.filter((each) => each.source === key)) {
      try {
        reporter.explain(findTool(source, call.tool).id, {
          outcome: "skipped",
          reason: "Its saved calls were not made.",
        });
      } catch {
        // The call says so itself when it is run.
      }
    }
    this.#reporters.set(key, reporter);
    return reporter;
  }

  async #attempt(saved: SavedCall): Promise<Result> {
    const sources = this.#sources;
    const key = saved.source;
    const [masker, lookUp] = [sources.maskerOf(key), sources.lookUpFor(key)];
    const session = await sources.open(key);
    const reporter = this.#reporterOf(key, session);
    const tool = findTool(session.source, expandVariables(saved.tool, lookUp));
    const expected = mapValues(saved.expect?.values ?? {}, (value) => expandValue(value, lookUp));
    const prepared = await prepareSaved(sources, session, tool, { timeoutMs: this.#options.timeoutMs, ...saved });
    masker.learn(prepared.call.secrets);
    const mapped = await mappedContract(sources, key, tool);

    const judged = await session.call(tool, prepared.call, {
      formats: this.#options.formats,
      contract: mapped,
      files: filesIn(sources.folder),
      onSecret: (secret) => masker.learn([secret]),
    });
    const { head, body } = judged;
    if (head.kind === "failed" && session.isLive) await sources.close(key);
    const contract = mapped ?? contractFor(session.source, { tool: tool.id }, head);
    const { value } = judged.judgement;
    const capture = saved.capture ?? {};
    for (const [name, pointer] of Object.entries(capture)) {
      const found = valueAt(value, pointer);
      if (this.#secretCaptures.has(name) && typeof found === "string") masker.learn([found]);
    }
    const isQuoted = value !== undefined && (saved.capture || saved.expect?.values);
    const masked = !isQuoted ? undefined : masker.value(value, contract.schema && viewOfBundle(contract.schema));

    const refusals = await definitionErrors(session.source, tool);
    const judgement = {
      ...judged.judgement,
      faults: [...refusals.map((each) => faultOf(each)), ...judged.judgement.faults],
    };
    const { shownArguments: argumentsText } = prepared;
    const observation = { toolId: tool.id, head, judgement, size: body.length, argumentsText, contract, masked };
    const causes = new Set<string>();
    reporter.add(observation, (name) => causes.add(this.#prefixOf(key) + name));
    const unmet: Finding[] = [
      ...unmetValues(expected, value, masked, (each) => masker.value(each)),
      ...uncaptured(capture, value),
    ];
    const findings = reporter.faultsOf(observation).map(({ finding }) => finding);
    const { verdict, ...standing } = standingOf(saved, judged, { findings, refusals, unmet });
    return {
      ...masker.verdict(verdict, judged, contract),
      ...standing,
      failure: standing.failure && masker.words(standing.failure),
      status: statusOf(head),
      elapsedMs: head.elapsedMs,
      reportedAs: this.#prefixOf(key) + tool.id,
      causes: [...causes],
      // An id in a reply that breaks its schema is still good for the calls that follow, and one in a refusal is not.
      captured:
        saved.capture && (standing.exitCode === 0 || standing.onlyFaults)
          ? this.#capture(capture, value, masked)
          : undefined,
    };
  }

  #capture(capture: Record<string, string>, value: Json | undefined, masked: Json | undefined) {
    return mapValues(capture, (pointer, name) => {
      const [found = null, shown = null] = [value, masked].map((whole) => valueAt(whole, pointer));
      const text = stringifyJson(shown);
      this.#sources.captured.set(name, { value: found, isSecret: text !== stringifyJson(found) });
      return text;
    });
  }
}

async function mappedContract(sources: SavedSources, key: string, tool: Tool): Promise<Contract | undefined> {
  const mappings = (sources.project.mappings ?? []).filter(({ source }) => source === key);
  const mapping = mappingOf(mappings, { id: tool.id, kind: tool.kind, hasSchema: hasOutputSchema(tool) });
  if (!mapping) return undefined;
  const { contractOfMapping } = await import("../../app/core/export/mapping.ts");
  const { source } = await sources.open(mapping.schemas);
  return contractOfMapping(source, tool.id, mapping.targets);
}
