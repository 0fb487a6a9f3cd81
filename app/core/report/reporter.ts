// Many verdicts to one report. It keeps no reply, so its memory follows the source and not the traffic.
import { cached } from "../cached.ts";
import { childOf } from "../json/pointer.ts";
import type { Json } from "../json/value.ts";
import type { Finding, Tool } from "../model.ts";
import { viewOfBundle } from "../schema/standalone.ts";
import { Masker } from "../secrets/masker.ts";
import type { Source } from "../sources/source.ts";
import { isEventStream, isJsonLines } from "../text/media-type.ts";
import { contractFor } from "../verdict/contract.ts";
import { faultOf, isError } from "../verdict/fault.ts";
import type { Contract, Fault, Judgement, ReplyHead } from "../verdict/model.ts";
import { Causes, isAboutUndeclared } from "./causes.ts";
import { coverageOf, describing } from "./declared.ts";
import type { Cause, Report, Sighting, ToolOutcome, ToolReport } from "./model.ts";
import { Places } from "./places.ts";
import { Sightings } from "./sightings.ts";
import { answerOf, failureOf, isRefusal, isSuccess } from "./standing.ts";

/** One judged reply, as it came: the reporter masks what it keeps. */
export type Observation = {
  toolId: string;
  head: ReplyHead;
  judgement: Judgement;
  /** Of the body. Each cause keeps the call with the smallest. */
  size: number;
  /** The call's arguments, masked already. */
  argumentsText?: string;
  /** A sweep made the arguments up, so a refusal is no fault. */
  guess?: boolean;
  /** The secrets that the call was made with. */
  secrets?: string[];
  /** Where it is not the tool's own. */
  contract?: Contract;
  /** The judged value with its secrets masked, if the caller has it already. */
  masked?: Json;
};

export type ReporterOptions = {
  /** Undeclared fields, and replies with no schema, are faults too. */
  strict?: boolean;
  /** The reason of a tool that had no call. */
  uncalled?: string;
  masker?: Masker;
};

type Explanation = Pick<ToolReport, "reason" | "missing"> & { outcome: "skipped" | "unreached" };

export class Reporter {
  readonly #source: Source;
  readonly #options: ReporterOptions;
  readonly #places: Places;
  readonly #causes: Causes;
  readonly #sightings: Sightings;
  readonly #tools = new Map<string, ToolReport>();
  readonly #explanations = new Map<string, Explanation>();
  readonly #masker: Masker;
  readonly #notes: Cause[] = [];
  #requests = 0;

  constructor(source: Source, options: ReporterOptions = {}) {
    this.#source = source;
    this.#options = options;
    this.#masker = options.masker ?? new Masker();
    this.#places = new Places(source);
    this.#causes = new Causes(this.#places);
    this.#sightings = new Sightings(this.#places);
  }

  /** Takes in one reply, and returns the causes that no earlier one showed. `onFault` hears the name of each error. */
  add(observation: Observation, onFault?: (cause: string) => void): Cause[] {
    const { toolId, head, judgement, size, argumentsText, secrets = [] } = observation;
    this.#masker.learn(secrets);
    const contract = observation.contract ?? contractFor(this.#source, { tool: toolId }, head);
    // Masking a value also teaches the masker its secrets, which findings may quote.
    let masked = observation.masked;
    const maskedValue = () =>
      (masked ??= this.#masker.value(judgement.value ?? null, contract.schema && viewOfBundle(contract.schema)));
    const faults = this.faultsOf(observation);
    const status = head.kind === "http" ? head.status : undefined;
    const shown = (finding: Finding) => {
      maskedValue();
      return this.#masker.finding(finding);
    };
    const occasion = { call: { toolId, argumentsText }, size, status, value: judgement.value, shown, onFault };
    const fresh = faults.flatMap((fault) => this.#causes.add(fault, occasion) ?? []);
    this.#cover(observation, contract, maskedValue);
    this.#requests += 1;

    const [outcome, reason] = standingOf(observation, faults);
    const tool = cached(this.#tools, toolId, (): ToolReport => ({ id: toolId, outcome: "skipped", calls: 0 }));
    tool.calls += 1;
    if (outweighs(outcome, tool.outcome))
      Object.assign(tool, {
        outcome,
        reason: reason && shown({ rule: "", severity: "info", message: reason }).message,
      });
    return fresh;
  }

  /** A finding about the work as a whole, such as calls that matched no tool. */
  note(finding: Finding): void {
    this.#notes.push({ ...this.#masker.finding(finding), name: finding.rule, anchor: "none", toolIds: [], replies: 0 });
  }

  /** Says why a tool was not called, or not reached. It changes nothing once the tool has been reached. */
  explain(toolId: string, why: Explanation): void {
    this.#explanations.set(toolId, why);
  }

  /** Forgets why a tool was not reached, before it is tried in another way. */
  reopen(toolId: string): void {
    const tool = this.#tools.get(toolId);
    this.#explanations.delete(toolId);
    if (tool?.outcome === "unreached") tool.outcome = "skipped";
  }

  /** Nothing until it has been called. */
  outcomeOf(toolId: string): ToolOutcome | undefined {
    return this.#tools.get(toolId)?.outcome;
  }

  /** The causes so far that are errors. */
  get faults(): number {
    return this.#causes.faults;
  }

  report(): Report {
    const all: Tool[] = this.#source.catalog.tools;
    const tools = all.map(({ id }) => this.#toolReport(id));
    const counted = all.filter((_, index) => tools[index]?.outcome !== "skipped");
    const coverage = coverageOf(this.#source, counted, this.#places, this.#sightings.byKey);
    return { tools, findings: [...this.#causes.list(), ...this.#notes], requests: this.#requests, coverage };
  }

  /** What replies showed at each place of the source's schemas, by `Places.lastingOf`. */
  sightings(): Record<string, Sighting> {
    const found: Record<string, Sighting> = {};
    for (const { $at } of describing(this.#source, this.#source.catalog.tools)) {
      const { count, sample } = ($at !== undefined && this.#sightings.byKey.get(this.#places.keyOf($at))) || {};
      if ($at !== undefined && count) found[this.#places.lastingOf($at)] = { count, sample };
    }
    return found;
  }

  #toolReport(id: string): ToolReport {
    const { calls = 0, outcome = "skipped", reason } = this.#tools.get(id) ?? {};
    const why = this.#explanations.get(id);
    if (outcome === "skipped") {
      const uncalled = this.#options.uncalled ?? "It was not called.";
      return { id, outcome: "unreached", calls, reason: uncalled, ...why };
    }
    if (outcome !== "unreached" || !why) return { id, outcome, calls, reason };
    return { id, outcome, calls, reason: [why.reason, reason].filter(Boolean).join(" "), missing: why.missing };
  }

  /** The faults of one reply, as this report grades them. */
  faultsOf({ head, judgement, guess }: Observation): Fault[] {
    const { faults, noSchema, reason = "" } = judgement;
    if (guess && head.kind === "http" && head.status >= 500) return [faultOf(failureOf(head, judgement))];
    if (guess && isRefusal(head, judgement)) return faults.flatMap(ofRefusedGuess);
    if (!this.#options.strict) return faults;
    const strict = faults.map((fault) => (isAboutUndeclared(fault.finding.rule) ? graded(fault, "error") : fault));
    const lacksSchema = noSchema && isSuccess(head, judgement);
    return lacksSchema ? [...strict, faultOf({ rule: "no-schema", severity: "error", message: reason })] : strict;
  }

  #cover({ head, judgement }: Observation, contract: Contract, masked: () => Json): void {
    const { value, outcome } = judgement;
    if (value === undefined || outcome === "unchecked" || !isSuccess(head, judgement)) return;
    const { schema, eachItem, mediaType = "", borrowed } = contract;
    if (!schema || borrowed) return;
    const view = viewOfBundle(schema);
    const isSequence = eachItem || isJsonLines(mediaType) || isEventStream(mediaType);
    const maskedAt = (path: (string | number)[]) =>
      path.reduce<Json | undefined>((parent, key) => childOf(parent, String(key)), masked());
    const root = isSequence && Array.isArray(value) ? { anyOf: [view.root, { items: view.root }] } : view.root;
    this.#sightings.add({ ...view, root }, value, maskedAt);
  }
}

const graded = (fault: Fault, severity: Finding["severity"]): Fault => ({
  ...fault,
  finding: { ...fault.finding, severity },
});

/** An undocumented refusal is one cause whatever the operation, since a guess can provoke it almost anywhere. */
function ofRefusedGuess(fault: Fault): Fault[] {
  if (!isError(fault)) return [];
  // The server refused its own output, which no argument excuses.
  if (fault.finding.rule === "output-refused") return [fault];
  if (fault.finding.rule !== "undocumented-status") return [graded(fault, "warning")];
  const message = fault.finding.message.replace(/;.*/s, ".");
  return [faultOf({ rule: "undocumented-status", severity: "warning", message })];
}

function standingOf({ head, judgement }: Observation, faults: Fault[]): [ToolOutcome, reason?: string] {
  const fault = faults.find(isError)?.finding;
  const isDown = head.kind === "failed" || (head.kind === "http" && head.status >= 500);
  if (isDown) return ["failed", failureOf(head, judgement).message];
  if (fault) return ["invalid"];
  if (!isSuccess(head, judgement)) return ["unreached", answerOf(head, judgement)];
  return judgement.outcome === "valid" ? ["valid"] : ["unchecked", judgement.reason];
}

/** One success outweighs any number of refusals; otherwise the worst stands. */
function outweighs(next: ToolOutcome, known: ToolOutcome): boolean {
  const order = ["invalid", "failed", "unchecked", "valid", "unreached", "skipped"];
  return order.indexOf(next) < order.indexOf(known);
}
