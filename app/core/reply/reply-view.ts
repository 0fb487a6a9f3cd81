import { type FieldPath, firstPointer, isOnPath } from "../explore/field-path.ts";
import { pointerKeys } from "../json/pointer.ts";
import { tryParseJson } from "../json/text.ts";
import { asObject, isObject, type Json } from "../json/value.ts";
import type { Place } from "../model.ts";
import { wordsAt } from "../verdict/fault.ts";
import type { Contract, Fault, Judgement, JudgeOptions } from "../verdict/model.ts";
import { type Annotator, createAnnotator, NO_ANNOTATIONS } from "./annotations.ts";
import { FaultIndex } from "./fault-index.ts";
import type { Focus, ReplyRow, ReplySummary, Step } from "./model.ts";
import { ReplyRows } from "./outline.ts";
import { rowOf } from "./rows.ts";

const STRUCTURED = "/structuredContent";

/** A judged reply as a tree. Without a contract the tree says nothing of the schema. */
export class ReplyView {
  readonly root: Json;
  readonly shows: ReplySummary["shows"];
  readonly faults: FaultIndex;
  /** Leads from the tree's root to the checked value. */
  readonly #base: string;
  readonly #rootName: string;
  readonly #annotator: Annotator;
  readonly #outlines = new Map<boolean, ReplyRows>();

  constructor(text: string, judgement: Judgement, contract: Contract | undefined, options: JudgeOptions) {
    const { value, envelope, faults } = judgement;
    const json = value !== undefined ? value : envelope !== undefined ? envelope : tryParseJson(text);
    const isText = json === undefined || json === text;
    const isMessage = value === undefined && envelope !== undefined;
    this.root = json === undefined ? text : json;
    this.shows = isText ? "text" : isMessage ? "message" : "value";
    this.#base = isMessage && isObject(envelope) ? STRUCTURED : "";
    const bareName = judgement.outcome === "tool-error" && value !== undefined ? "error" : "reply";
    const fieldName = "structuredContent" in asObject(envelope) ? "structuredContent" : "JSON in the text block";
    this.#rootName = isMessage ? "result" : envelope === undefined ? bareName : fieldName;
    this.#annotator = contract && value !== undefined ? createAnnotator(contract, value, options) : NO_ANNOTATIONS;
    const rebase = (fault: Fault) => ({ ...fault, pointers: fault.pointers.map((pointer) => this.#base + pointer) });
    this.faults = new FaultIndex(this.#base ? faults.map(rebase) : faults);
  }

  rows(faultsOnly: boolean, start: number, end: number): { rows: ReplyRow[]; total: number } {
    const outline = this.outline(faultsOnly);
    const context = { outline, faults: this.faults, annotator: this.#annotator, rootName: this.#rootName };
    return { rows: outline.nodes.slice(start, end).map((node) => rowOf(node, context)), total: outline.nodes.length };
  }

  /** Opens the way to a place, and gives its row. */
  reveal(faultsOnly: boolean, pointer: string): { index: number; key: string } {
    const outline = this.outline(faultsOnly);
    const key = outline.openTo(pointer);
    return { index: outline.nodes.findIndex((node) => node.key === key), key };
  }

  outline(faultsOnly: boolean): ReplyRows {
    const known = this.#outlines.get(faultsOnly);
    if (known) return known;
    const declared = (pointer: string) =>
      this.#annotator.at(pointer).schemas.flatMap((schema) => Object.keys(schema.properties ?? {}));
    const outline = new ReplyRows(this.root, this.faults, { faultsOnly, declared });
    for (const { finding, pointers } of this.faults.faults.slice(0, 200)) {
      if (finding.severity !== "info" && pointers[0] !== undefined) outline.openTo(pointers[0]);
    }
    this.#outlines.set(faultsOnly, outline);
    return outline;
  }

  focusOnStep(step: Step): Focus | undefined {
    const pointer = this.faults.faults[step.finding]?.pointers[step.place];
    return pointer === undefined ? undefined : this.#focus(pointer, step);
  }

  focusOnValue(pointer: string): Focus {
    const [finding] = this.faults.at(pointer);
    const place = finding === undefined ? undefined : this.faults.faults[finding]?.pointers.indexOf(pointer);
    return this.#focus(pointer, finding === undefined || place === undefined ? undefined : { finding, place });
  }

  /** The first fault in a schema row's values, or else the first of those values. */
  focusOnField(path: FieldPath, at: Place | undefined): Focus | undefined {
    const steps = this.faults.faults.flatMap(({ pointers }, finding) => {
      const place = pointers.findIndex((pointer) => isOnPath(path, pointerKeys(pointer.slice(this.#base.length))));
      return place < 0 ? [] : { finding, place };
    });
    const step = steps.find(({ finding }) => this.faults.faults[finding]?.at === at) ?? steps[0];
    if (step) return this.focusOnStep(step);
    const pointer = this.shows === "value" ? firstPointer(this.root, path) : undefined;
    return pointer === undefined ? undefined : { pointer };
  }

  #focus(pointer: string, step: Step | undefined): Focus {
    if (!pointer.startsWith(this.#base)) return { pointer, step };
    const finding = step && this.faults.faults[step.finding]?.finding;
    const blamed = finding?.schemaPointer;
    const inValue = pointer.slice(this.#base.length);
    const applying = this.#annotator.at(pointer).schemas.flatMap((schema) => schema.$at ?? []);
    const places = blamed === undefined ? applying : [blamed, ...applying];
    const words = finding && wordsAt(finding, inValue);
    const retold = words && { first: finding.message, here: words.message };
    return { pointer, step, words, link: { pointer: inValue, places, retold } };
  }
}
