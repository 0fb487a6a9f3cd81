// Looks for a value that one version accepts and the other refuses because of one change.
import { memo } from "../../cached.ts";
import { asArray, asObject, type Json, setOwn } from "../../json/value.ts";
import type { Schema, SchemaObject } from "../../schema/model.ts";
import { shapeOf } from "../../schema/shape.ts";
import { forEachSubschema } from "../../schema/walk.ts";
import { isVariant, localSchemaOf, schemaOf } from "../sets/as-schema.ts";
import { prefixLength, valuesUnder } from "../sets/members.ts";
import { liveVariants } from "../sets/overlap.ts";
import type { Part } from "../sets/part.ts";
import type { ValueSet, Variant } from "../sets/space.ts";
import { type Check, type Edge, gradeOf, KEYS, type Loss, type Slot, UNSURE } from "../solver.ts";
import { probesOf } from "./probes.ts";
import type { Test, Validator } from "./validator.ts";

/** The questions that one search looks into, below a change that is reported as a whole. */
const MOST_QUESTIONS = 48;
const MOST_VARIANTS = 32;
const MOST_ITEMS = 10_000;

const variantsIn = (side: ValueSet | Variant) => (isVariant(side) ? [side] : liveVariants(side));

const refers = memo((schema: SchemaObject): boolean => {
  let found = schema.$ref !== undefined;
  forEachSubschema(schema, (child) => {
    found ||= typeof child === "object" && refers(child);
  });
  return found;
}) as (schema: SchemaObject) => boolean;

/** Each method offers values to `test`, and says whether one passed. */
export class Search {
  readonly #ours: Validator;
  readonly #theirs: Validator;
  readonly #visited = new Set<Check>();

  constructor(ours: Validator, theirs: Validator) {
    this.#ours = ours;
    this.#theirs = theirs;
  }

  /** Values of the question's own place that show a loss, or the edge that the loss sums up. */
  showing(check: Check, loss: Loss, edge: Edge | undefined, test: Test): boolean {
    if (!check.pair) return false;
    const { from, to } = check.pair;
    const { shows, caught } = loss;
    // These are lost for certain, and asking would compile each long list once more.
    if (shows?.enum) return shows.enum.some(test);
    const reason = caught?.();
    const isLost: Test = (value) =>
      (shows === undefined || this.#ours.accepts(shows, value)) &&
      this.#ours.accepts(schemaOf(from), value) &&
      (reason === undefined || this.#theirs.accepts(reason, value)) &&
      this.#theirs.refuses(schemaOf(to), value) &&
      test(value);
    if (edge && this.#below(check, edge, isLost)) return true;
    return this.#among(edge?.branch ?? from, to, shows, isLost);
  }

  /** A value of the variant, with `child` in the slot. Unless `checked`, the validator is not asked. */
  around(variant: Variant, slot: Slot, child: Json, checked: boolean): Json | undefined {
    const put = (base: Json): Json => {
      // The item that stands there may be the one that `contains` asks for.
      const keeps =
        variant.schemas.some(({ contains }) => contains) && typeof slot === "number" && slot >= prefixLength(variant);
      if (typeof slot === "number") return asArray(base).toSpliced(slot, keeps ? 0 : 1, child);
      const copy = { ...asObject(base) };
      if (slot !== KEYS) setOwn(copy, slot, child);
      else {
        const value = this.#ours.find(schemaOf(valuesUnder(variant, String(child))), () => true);
        setOwn(copy, String(child), value ?? null);
      }
      return copy;
    };
    const schema = this.#schemaOf(variant, typeof slot === "number" ? { minItems: slot + 1 } : undefined);
    const fits: Test = (base) => !checked || this.#ours.accepts(schemaOf(variant), put(base));
    const base = this.#ours.find(schema, fits, sideOf(variant));
    return base === undefined ? undefined : put(base);
  }

  #below(check: Check, { check: inner, slot }: Edge, test: Test): boolean {
    if (this.#visited.has(inner) || this.#visited.size > MOST_QUESTIONS) return false;
    this.#visited.add(inner);
    const placed: Test = (child) => {
      const value = slot === undefined ? child : this.around(check.pair?.from as Variant, slot, child, true);
      return value !== undefined && test(value);
    };
    const { pair, losses, edges } = inner;
    const counted = losses.filter(({ grade, lenient }) => grade >= UNSURE && !lenient);
    return (
      (pair !== undefined && counted.some(({ shows }) => this.#among(pair.from, pair.to, shows, placed))) ||
      edges.some(
        (edge) =>
          gradeOf(edge) >= UNSURE &&
          (this.#below(inner, edge, placed) ||
            (pair && edge.summary && this.#among(edge.branch ?? pair.from, pair.to, undefined, placed))),
      )
    );
  }

  #among(from: ValueSet | Variant, to: ValueSet | Variant, shows: SchemaObject | undefined, test: Test): boolean {
    if (shows?.enum) return shows.enum.some(test);
    const all = variantsIn(from);
    if (!all) return this.#ours.find(schemaOf(from), test) !== undefined;
    const variants = all.filter(({ type }) => shows?.type === undefined || shows.type.includes(type));
    return variants.slice(0, MOST_VARIANTS).some((variant) => {
      const { type, values } = variant;
      if (values) return values.some(test);
      const schema = this.#schemaOf(variant, shows);
      if (type === "array" && (shows?.minItems ?? 0) > MOST_ITEMS) return false;
      if (type === "object" || type === "array") return this.#ours.find(schema, test, sideOf(variant)) !== undefined;
      const rivals = variantsIn(to)?.filter((rival) => rival.type === type) ?? [];
      const near = [variant, ...rivals].flatMap(({ schemas }) => schemas.flatMap(withConditions));
      const merged = shapeOf(this.#ours.view, schema).schema;
      for (const value of probesOf(type, merged, near)) if (test(value)) return true;
      return near.some((each) => (each.enum ?? [each.const]).some((value) => value !== undefined && test(value)));
    });
  }

  /** A condition's test comes from the other version, whose references mean nothing in ours. */
  #schemaOf({ type, parts }: Variant, more: SchemaObject = {}): SchemaObject {
    const isReadable = (part: Part) =>
      part.view.definition === this.#ours.view.definition || !refers(localSchemaOf(part));
    const { not: _, ...positive } = more;
    return { type, allOf: [...parts.filter(isReadable).map(localSchemaOf), positive] };
  }
}

const sideOf = ({ space }: Variant) => space.absent && (space.absent === "readOnly" ? "input" : "output");

/** A schema, and those written inside it that speak of the same scalar. */
function withConditions(schema: Schema | undefined): SchemaObject[] {
  if (typeof schema !== "object") return [];
  const { not, if: test, then, else: otherwise, allOf = [], anyOf = [], oneOf = [] } = schema;
  return [schema, ...[not, test, then, otherwise, ...allOf, ...anyOf, ...oneOf].flatMap(withConditions)];
}
