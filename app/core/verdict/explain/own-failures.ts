import { cached } from "../../cached.ts";
import { childPointer } from "../../json/pointer.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/model.ts";
import { quote } from "../../text/phrases.ts";
import type { Matcher } from "../matcher.ts";
import type { Sink, Spot } from "./failure.ts";

/** Keywords that judge the value itself. Of those that fail, only the first is told. */
const ASSERTIONS = [
  ...["const", "enum", "format", "minLength", "maxLength", "pattern", "contentSchema"],
  ...["minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"],
  ...["minItems", "maxItems", "uniqueItems", "contains", "minProperties", "maxProperties", "not"],
] as (keyof SchemaObject)[];

const loneKeywords = new WeakMap<SchemaObject, [keyword: string, alone: SchemaObject][]>();

const assertionsOf = (schema: SchemaObject) =>
  cached(loneKeywords, schema, () =>
    ASSERTIONS.filter((keyword) => schema[keyword] !== undefined).map((keyword): [string, SchemaObject] => {
      const { contains, minContains, maxContains } = schema;
      return [
        keyword,
        keyword === "contains" ? { contains, minContains, maxContains } : { [keyword]: schema[keyword] },
      ];
    }),
  );

/** Adds what one schema's own keywords hold against a value, without going into its fields or items. */
export function ownFailures(matcher: Matcher, schema: SchemaObject, spot: Spot, out: Sink): void {
  const [keyword] = assertionsOf(schema).find(([, alone]) => !matcher.accepts(alone, spot.value)) ?? [];
  const where = { schema, spot, pointer: spot.pointer };
  if (keyword === "enum") out.push({ kind: "not-listed", keyword, values: schema.enum ?? [], ...where });
  else if (keyword === "const") out.push({ kind: "not-listed", keyword, values: [schema.const ?? null], ...where });
  else if (keyword === "contentSchema") out.push({ kind: "content", keyword, ...where });
  else if (keyword) out.push({ kind: "assertion", keyword, ...where });
  const namesKeys = schema.required ?? schema.dependentRequired ?? schema.propertyNames;
  if (namesKeys !== undefined && isObject(spot.value)) keyFailures(matcher, schema, spot, spot.value, out);
}

function keyFailures(matcher: Matcher, schema: SchemaObject, spot: Spot, value: JsonObject, out: Sink): void {
  const { required = [], dependentRequired = {}, propertyNames } = schema;
  const at = (name: string) => ({ name, schema, spot, pointer: childPointer(spot.pointer, name) });
  const demand = (names: string[], keyword: string, because?: string) => {
    for (const name of names)
      if (!Object.hasOwn(value, name)) out.push({ kind: "missing", keyword, because, ...at(name) });
  };
  demand(required, "required", spot.because);
  for (const [name, needed] of Object.entries(dependentRequired)) {
    if (Object.hasOwn(value, name)) demand(needed, "dependentRequired", `${quote(name)} is present`);
  }
  if (propertyNames === undefined) return;
  for (const name of Object.keys(value)) {
    if (!matcher.accepts(propertyNames, name)) out.push({ kind: "bad-name", keyword: "propertyNames", ...at(name) });
  }
}
