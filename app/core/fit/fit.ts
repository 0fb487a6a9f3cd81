// Makes the smallest changes that let a source accept the replies that were really sent.

import type { Finding, Place } from "../model.ts";
import { Problem } from "../problem.ts";
import { Reporter } from "../report/reporter.ts";
import type { Masker } from "../secrets/masker.ts";
import type { Source } from "../sources/load.ts";
import { listOf, plural } from "../text/phrases.ts";
import { isError } from "../verdict/fault.ts";
import type { JudgeOptions } from "../verdict/model.ts";
import { notationOf } from "../verdict/setting.ts";
import type { ChangedFile } from "./changed-file.ts";
import { withNull } from "./dialect.ts";
import { gather } from "./gather.ts";
import { fixedMend } from "./mends/mend.ts";
import { OutputSchemaMend } from "./mends/output-schema.ts";
import type { Change, FittedSchema, Proof, Tally } from "./model.ts";
import { Plan, type Planned } from "./plan.ts";
import { optionalFields, placesInRequests } from "./reach.ts";
import { NULL_ORDER } from "./remedies.ts";
import { type Guard, type Judged, judge, judgeAll, type Replies } from "./replies.ts";
import { revise } from "./revise.ts";
import { rewrite } from "./text/rewrite.ts";
import { hunksOf } from "./text/unified-diff.ts";
import { writeDocument } from "./text/write.ts";
import type { Versions } from "./versions.ts";

export type FitRequest = {
  versions: Versions;
  replies: Replies;
  options: JudgeOptions;
  masker: Masker;
  /** Once any optional field was null, lets every optional field be. */
  nullableOptionals?: boolean;
  /** Proves the changes as an overlay, not as edited files. A source with overlays is always proved so. */
  asOverlay?: boolean;
  guard?: Guard;
  onRound?(round: number): void;
};

/** A change can uncover a fault that the first one hid. Most fits take one round, and one more for the proof. */
const MOST_ROUNDS = 12;

const isInside = (place: Place, outer: Place) => place === outer || place.startsWith(`${outer}/`);

/** The changes that were found, to be taken all together or a few at a time. */
export class Fit {
  changes: Change[] = [];
  /** Against the source as it was. */
  before!: Tally;
  /** With all the changes. */
  proof!: Proof;
  /** The optional fields that were null, and the others, which `nullableOptionals` would change. */
  habit = { seen: 0, others: 0 };
  readonly #request: FitRequest;
  readonly #plan = new Plan();
  #kept: Planned[] = [];

  private constructor(request: FitRequest) {
    this.#request = request;
  }

  static async find(request: FitRequest): Promise<Fit> {
    const fit = new Fit(request);
    await fit.#search();
    await fit.#prune();
    fit.changes = fit.#describe();
    return fit;
  }

  /** Loads the source with these changes, and judges every reply again. */
  async prove(ids: number[]): Promise<Proof> {
    return ids.length === this.#kept.length ? this.proof : this.#judge(await this.#load(this.#chosen(ids)));
  }

  files(ids?: number[]): ChangedFile[] {
    return this.#request.versions.files(this.#chosen(ids));
  }

  /** The main file with the changes and the source's overlays written in. */
  copy(ids?: number[]): ChangedFile {
    const [main, ...others] = this.#request.versions.files(this.#chosen(ids), true);
    if (others.length === 0) return main as ChangedFile;
    const names = listOf(
      others.map(({ name }) => name),
      "and",
      4,
    );
    throw new Problem(
      `A copy is one file, and the changes are also in ${names}. Write them in place, or as an overlay.`,
    );
  }

  overlay(file: { name: string; text?: string }, ids?: number[]): ChangedFile {
    return this.#request.versions.overlay(this.#chosen(ids), file);
  }

  /** What one change does to the schemas that it touches, as hunks of a diff. */
  excerpt(id: number, isJson: boolean): string {
    const edits = revise(this.#request.versions.source, this.#kept).edits.filter(({ change }) => change.id === id);
    const hunks = edits.slice(0, 3).map(({ before, after }) => {
      const text = writeDocument(before, isJson) || "{}\n";
      return hunksOf(text, rewrite(text, isJson ? "a.json" : "a.yaml", after, before).splices);
    });
    return [...new Set(hunks)].join("");
  }

  /** The output schemas of an MCP server's tools that changed, or that were inferred. */
  schemas(ids?: number[]): FittedSchema[] {
    const { source } = this.#request.versions;
    const { files, edits } = revise(source, this.#chosen(ids));
    if (source.catalog.kind !== "mcp") return [];
    return source.catalog.tools.flatMap(({ id: toolId, at }): FittedSchema[] => {
      const path = at.split("/").slice(1);
      const isChanged = edits.some((edit) => path.every((key, index) => edit.path[index] === key));
      if (isChanged) return [{ toolId, schema: files.get("")?.get([...path, "outputSchema"]) ?? {} }];
      const mend = this.#plan.changes.find(({ places }) => places.has(at))?.mend;
      const schema = mend instanceof OutputSchemaMend && !mend.isDeclarable && mend.schema;
      return schema ? [{ toolId, schema, isSuggestion: true }] : [];
    });
  }

  #chosen(ids?: number[]): Planned[] {
    const wanted = new Set(ids);
    return ids ? this.#kept.filter(({ id }) => wanted.has(id)) : this.#kept;
  }

  #load(changes: Planned[]): Promise<Source> {
    const { versions, asOverlay = false } = this.#request;
    return versions.load(changes, asOverlay || versions.hasOverlays);
  }

  /** Those that do something. */
  #effective(changes: Planned[]): Planned[] {
    const active = new Set(revise(this.#request.versions.source, changes).edits.map(({ change }) => change));
    return changes.filter((change) => active.has(change));
  }

  async #judge(source: Source, listen?: (judged: Judged) => void): Promise<Proof> {
    const faults = new Faults(source, this.#request.masker);
    const tally = await judgeAll(source, this.#request, (judged) => {
      listen?.(judged);
      faults.add(judged);
    });
    return { tally, findings: faults.list() };
  }

  async #search(): Promise<void> {
    const plan = this.#plan;
    const { masker, versions, onRound } = this.#request;
    const listener = (source: Source) => {
      plan.startRound(source);
      onRound?.(plan.round);
      return (judged: Judged) => gather(judged, { source, plan, masker, infers: true });
    };
    this.before = await judgeAll(versions.source, this.#request, listener(versions.source));
    this.proof = { tally: this.before, findings: [] };
    this.#noteHabit();
    if (!plan.grew && this.before.invalid === 0) return;
    do {
      this.#kept = this.#effective(plan.changes);
      const source = await this.#load(this.#kept);
      this.proof = await this.#judge(source, plan.round < MOST_ROUNDS ? listener(source) : undefined);
    } while (plan.grew && plan.round < MOST_ROUNDS);
    if (!plan.grew) return;
    this.#kept = this.#effective(plan.changes);
    this.proof = await this.#judge(await this.#load(this.#kept));
  }

  #noteHabit(): void {
    const { versions, nullableOptionals } = this.#request;
    const nulls = this.#plan.changes.filter(({ remedy }) => remedy.kind === "null");
    if (nulls.length === 0) return;
    const fields = optionalFields(versions.source);
    const seen = nulls.filter(({ places }) => [...places].filter((place) => fields.delete(place)).length > 0);
    const [first] = seen;
    if (!first) return;
    this.habit = { seen: seen.length, others: fields.size };
    const [at] = fields.keys();
    if (!nullableOptionals || at === undefined) return;
    const apply = (written: Parameters<typeof withNull>[0], place: Place) =>
      withNull(written, notationOf(versions.source), fields.get(place));
    const message = () =>
      `Allow null in ${plural(fields.size, "more optional field")}, as ${plural(seen.length, "field")} had it.`;
    const sum = (key: "count" | "replies") => seen.reduce((all, change) => all + change[key], 0);
    const remedy = { kind: "habit", at, order: NULL_ORDER, start: () => fixedMend(apply, message) };
    const replies = Math.max(...seen.map((change) => change.replies));
    this.#plan.addOwn(remedy, [...fields.keys()], { count: sum("count"), replies, example: first.example });
  }

  /** Leaves out each change that mended nothing, or that another change has made needless. */
  async #prune(): Promise<void> {
    const { options, guard = (work) => work() } = this.#request;
    const bypassed = this.#kept.flatMap(
      (change) => change.remedy.bypasses?.().map((place) => ({ change, place })) ?? [],
    );
    const isBypassed = (own: Planned) =>
      bypassed.some(({ change, place }) => change !== own && isInside(own.remedy.at, place));
    const doubtful = this.#kept.filter(
      (change) => !change.isSure || change.relapses >= change.count || isBypassed(change),
    );
    const sumOf = ({ findings }: Proof) => findings.reduce((sum, { count = 1 }) => sum + count, 0);
    let fitted: Source | undefined;
    for (const change of doubtful.toReversed()) {
      const { witness } = change;
      if (!witness || change.mend instanceof OutputSchemaMend || !this.#kept.includes(change)) continue;
      const faultsUnder = (source: Source) => {
        let count = 0;
        guard(() => {
          for (const { finding } of judge(source, witness, options).judgement.faults.filter(isError))
            count += finding.count ?? 1;
        }, witness.exchange.body.length);
        return count;
      };
      const others = this.#effective(this.#kept.filter((other) => other !== change));
      const source = await this.#load(others);
      fitted ??= await this.#load(this.#kept);
      if (faultsUnder(source) > faultsUnder(fitted)) continue;
      const proof = await this.#judge(source);
      if (proof.tally.valid < this.proof.tally.valid || sumOf(proof) > sumOf(this.proof)) continue;
      [this.#kept, this.proof, fitted] = [others, proof, source];
    }
  }

  #describe(): Change[] {
    const { source } = this.#request.versions;
    const inRequests = this.#kept.length > 0 ? placesInRequests(source) : new Set();
    // Those that need a decision come first.
    const rank = ({ mend }: Planned) => Number(!mend.contradicts?.());
    return this.#kept
      .toSorted((a, b) => rank(a) - rank(b))
      .map(({ id, remedy, mend, label, places, tools, count, replies, example }) => ({
        id,
        schemaPointer: remedy.at,
        message: mend.message(label),
        count,
        replies,
        toolIds: [...tools].sort(),
        example,
        contradicts: mend.contradicts?.() || undefined,
        loosensRequests: [...places].some((place) => inRequests.has(place)) || undefined,
      }));
  }
}

/** The causes of the replies that are still invalid. */
class Faults {
  readonly #source: Source;
  readonly #masker: Masker;
  readonly #ofValues: Finding[] = [];
  #reporter: Reporter | undefined;

  constructor(source: Source, masker: Masker) {
    this.#source = source;
    this.#masker = masker;
  }

  add({ reply: { exchange }, toolId, judgement, contract }: Judged): void {
    if (judgement.outcome !== "invalid") return;
    if (toolId === undefined) this.#ofValues.push(...this.#masker.verdict(judgement, exchange, contract).findings);
    else {
      this.#reporter ??= new Reporter(this.#source, { masker: this.#masker });
      this.#reporter.add({ toolId, head: exchange.head, judgement, size: exchange.body.length, contract });
    }
  }

  list(): Finding[] {
    const all = [...this.#ofValues, ...(this.#reporter?.report().findings ?? [])];
    return all.filter(({ severity }) => severity === "error").map(this.#masker.finding);
  }
}
