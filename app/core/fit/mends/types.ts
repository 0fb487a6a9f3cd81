// A value of a type that the schema does not allow.

import { asArray, asObject, isObject, type Json, type JsonObject, keysOf, mapValues } from "../../json/value.ts";
import type { Schema, SchemaType, SchemaView } from "../../schema/model.ts";
import { shapeOf } from "../../schema/shape.ts";
import { listOf } from "../../text/phrases.ts";
import { hasType } from "../../verdict/exact-keywords.ts";
import { allowedTypes } from "../../verdict/explain/describe.ts";
import type { Notation } from "../../verdict/model.ts";
import { describeSamples, notesOf, rulesOf, withNull, without, withTypes } from "../dialect.ts";
import { Samples, typeNameOf } from "../samples.ts";
import { fixedMend, type Mend } from "./mend.ts";

const NOUNS: Record<string, string> = { array: "a list", object: "an object", integer: "an integer" };
const nouns = (types: string[], joiner: "or" | "and") =>
  listOf(
    types.map((type) => NOUNS[type] ?? `a ${type}`),
    joiner,
  );

export function nullMend(view: SchemaView, schema: Schema, notation: Notation): Mend {
  const [type] = allowedTypes(view, schema);
  return fixedMend(
    (written) => withNull(written, notation, type),
    (label) => `Allow null in ${label}.`,
  );
}

/** `[]`, `""` and the like stand for "none" in many encoders, and say nothing against the declared type. */
const isEmpty = (value: Json) =>
  !value || (typeof value === "object" && keysOf(value).length === 0 && typeNameOf(value) !== "integer");
const isContainer = (type: string) => type === "object" || type === "array";

/** `target` is what the schema refers to, as it is written in the same file. */
export function typeMend(view: SchemaView, schema: Schema, notation: Notation, target?: JsonObject): Mend {
  const shape = shapeOf(view, schema);
  const promised = allowedTypes(view, schema).filter((type) => type !== "null") as SchemaType[];
  const samples = new Samples();
  /** Some reply keeps the promise. That shows only when a replaced schema is put to the proof. */
  let isKept = false;
  let onlyEmpty = true;
  let reuses = true;
  const sent = () => [...new Set(samples.values.map(typeNameOf))];
  const isFraction = () => promised.includes("integer") && sent().join() === "number";
  const replaces = () =>
    !isKept &&
    promised.length === 1 &&
    !isFraction() &&
    !(onlyEmpty && promised.some(isContainer)) &&
    // In Swagger several types are no type, which would also take a reply that keeps the promise, unnoticed.
    (notation === "swagger" ? sent().length === 1 : !onlyEmpty && [...promised, ...sent()].some(isContainer));

  const looksLike = (model: Schema | undefined, values: Json[]) => {
    const declared = shapeOf(view, model ?? true).schema.properties ?? {};
    const keys = values.flatMap((value) => Object.keys(asObject(value)));
    return values.every(isObject) && 2 * keys.filter((key) => Object.hasOwn(declared, key)).length > keys.length;
  };
  /** One item in place of a list, a list in place of one, or a list in a wrapper: what was declared still holds. */
  function describe(written: JsonObject): JsonObject {
    const { values } = samples;
    const inferred = describeSamples(values, notation);
    if (!reuses) return inferred;
    const { items } = shape.schema;
    const writtenItems = written.items ?? target?.items;
    if (isObject(writtenItems) && looksLike(items, values)) return writtenItems;
    if (inferred.type === "array" && looksLike(schema, values.flatMap(asArray)))
      return { type: "array", items: rulesOf(written) };
    const fields = asObject(inferred.properties);
    const [list, other] = Object.keys(fields).filter((key) => asObject(fields[key]).type === "array");
    const listed = list === undefined ? [] : values.flatMap((value) => asArray(asObject(value)[list]));
    if (!items || list === undefined || other !== undefined || (listed.length > 0 && !looksLike(items, listed)))
      return inferred;
    return { ...inferred, properties: mapValues(fields, (field, key) => (key === list ? rulesOf(written) : field)) };
  }

  return {
    take(seen, isRelapse) {
      if (isRelapse && (isKept || replaces()) && promised.some((type) => hasType(seen.value, type))) {
        const isNews = !isKept;
        isKept = true;
        return isNews;
      }
      if (isRelapse && reuses && sent().includes(typeNameOf(seen.value))) {
        reuses = false;
        return true;
      }
      const wasEmpty = onlyEmpty;
      onlyEmpty &&= isEmpty(seen.value);
      return samples.add(seen) || wasEmpty !== onlyEmpty;
    },
    apply(written) {
      if (samples.values.length === 0) return written;
      const own = notation === "swagger" && target ? { ...rulesOf(target), ...notesOf(written) } : written;
      if (isFraction() && own.type === "integer") return { ...without(own, "format"), type: "number" };
      const added = describe(written);
      if (!replaces())
        return withTypes(
          own,
          notation === "swagger" && "$ref" in added ? describeSamples(samples.values, notation) : added,
          notation,
        );
      // An example of the old type would now break its own schema.
      const replaced = { ...without(notesOf(written), "example", "examples", "default"), ...added };
      return shape.nullable ? withNull(replaced, notation, sent()[0]) : replaced;
    },
    message(label) {
      if (isFraction()) return `Allow fractions in ${label}.`;
      if (replaces()) return `Make ${label} ${nouns(sent(), "or")}, not ${nouns(promised, "or")}.`;
      const how = notation === "swagger" ? ", by removing its type: Swagger 2.0 has no unions" : "";
      return `Allow ${nouns(sent(), "and")} in ${label}${how}.`;
    },
    contradicts: () => !isFraction(),
  };
}
