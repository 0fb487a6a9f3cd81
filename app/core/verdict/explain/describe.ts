import { asArray, asObject, type Json, typeOf } from "../../json/value.ts";
import { branchesOf, impliedTypes } from "../../schema/label.ts";
import type { Schema, SchemaObject, SchemaView } from "../../schema/model.ts";
import { shapeOf } from "../../schema/shape.ts";
import { exportable } from "../../schema/standalone.ts";
import { listOf, plural, preview, quote } from "../../text/phrases.ts";
import { firstRepeat } from "../exact-keywords.ts";
import { FORMAT_EXAMPLES } from "../formats.ts";
import type { Failure, FailureOf, Spot } from "./failure.ts";

const withArticle = (type: string) => (type === "null" ? type : `${/^[aeiou]/.test(type) ? "an" : "a"} ${type}`);

export const seen = (value: Json): string => (value === null ? "null" : `the ${typeOf(value)} ${preview(value)}`);

function subjectOf({ key, parent }: Spot): string {
  if (typeof key === "string") return quote(key);
  if (!parent) return "the value";
  return parent.parent ? `an item of ${subjectOf(parent)}` : "an item";
}

/** The types that a schema allows, through its unions. */
export function allowedTypes(view: SchemaView, schema: Schema, depth = 0): string[] {
  const shape = shapeOf(view, schema);
  const declared = impliedTypes(shape.schema);
  const branches = declared.length === 0 && depth < 4 ? (shape.schema.oneOf ?? shape.schema.anyOf ?? []) : [];
  const inner = branches.flatMap((branch) => allowedTypes(view, branch, depth + 1));
  return [...new Set([...declared, ...inner, ...(shape.nullable ? ["null"] : [])])];
}

const oneOf = (values: Json[]) => listOf([...new Set(values.map((value) => preview(value, 40)))], "or");

const BOUNDS = {
  minimum: "at least",
  maximum: "at most",
  exclusiveMinimum: "above",
  exclusiveMaximum: "below",
  multipleOf: "a multiple of",
};

type Told = [rule: string, predicate: string];

function describeAssertion({ keyword, schema, spot: { value } }: FailureOf<"assertion">): Told {
  const demand = (schema as Record<string, Json>)[keyword] ?? null;
  if (keyword in BOUNDS)
    return [
      "out-of-range",
      `is ${preview(value)}; expected ${BOUNDS[keyword as keyof typeof BOUNDS]} ${preview(demand)}`,
    ];
  const limit = `expected at ${keyword.startsWith("min") ? "least" : "most"} ${preview(demand)}`;
  if (keyword.endsWith("Length"))
    return ["wrong-size", `is ${preview(value)}, of ${plural([...String(value)].length, "character")}; ${limit}`];
  if (keyword.endsWith("Properties"))
    return ["wrong-size", `has ${plural(Object.keys(asObject(value)).length, "field")}; ${limit}`];
  if (keyword === "minItems" || keyword === "maxItems")
    return ["wrong-size", `has ${plural(asArray(value).length, "item")}; ${limit}`];
  if (keyword === "pattern") return ["wrong-pattern", `is ${preview(value)}; expected a match for /${demand}/`];
  if (keyword === "format") {
    return [
      "wrong-format",
      `is ${preview(value, 120)}; expected the format ${demand}, such as "${FORMAT_EXAMPLES.get(String(demand))}"`,
    ];
  }
  if (keyword === "uniqueItems") {
    const [first = 0, second] = firstRepeat(asArray(value)) ?? [];
    return [
      "repeated-item",
      `has ${preview(asArray(value)[first] ?? null)} at both ${first} and ${second}; expected no item twice`,
    ];
  }
  if (keyword === "contains") {
    const { minContains = 1, maxContains, contains = true } = schema;
    const amount =
      maxContains === undefined
        ? `at least ${plural(minContains, "item")}`
        : `${minContains} to ${plural(maxContains, "item")}`;
    return ["missing-item", `is ${preview(value)}; expected ${amount} matching ${preview(exportable(contains))}`];
  }
  const ban =
    schema.not === undefined ? "no value is allowed here" : `expected anything but ${preview(exportable(schema.not))}`;
  return ["forbidden-value", `is ${preview(value)}; ${ban}`];
}

function labelsOf(view: SchemaView, { schema, keyword }: Failure, chosen: Schema[]): string[] {
  const all = branchesOf(view, schema, schema[keyword as "oneOf" | "anyOf"]);
  return chosen.map((branch) => {
    const index = all.findIndex((other) => other.schema === branch);
    const label = all[index]?.label ?? "";
    return all.filter((other) => other.label === label).length > 1 ? `branch ${index + 1}` : label;
  });
}

function describeFields(view: SchemaView, failure: FailureOf<"missing" | "extra" | "bad-name">, names: string[]): Told {
  const owner = failure.spot.parent ? subjectOf(failure.spot) : "the object";
  const fields = `${names.length > 1 ? "fields" : "field"} ${listOf(names.map(quote), "and")}`;
  if (failure.kind === "bad-name") {
    return [
      "wrong-key",
      `${owner} has the ${fields}; expected names that fit ${preview(exportable(failure.schema.propertyNames ?? true))}`,
    ];
  }
  if (failure.kind === "missing") {
    const types = names.length === 1 ? allowedTypes(view, fieldSchema(view, failure)).map(withArticle) : [];
    const expected = failure.values ? oneOf(failure.values) : listOf(types, "or");
    const why = failure.because ? `, which it needs when ${failure.because}` : "";
    return [
      "missing-field",
      `${owner} lacks the ${why ? "" : "required "}${fields}${expected && ` (${expected})`}${why}`,
    ];
  }
  if (typeof failure.name === "string")
    return ["extra-field", `${owner} has the ${fields}, which the schema does not allow`];
  const has = plural(asArray(failure.spot.value).length, "item");
  return ["extra-item", `${subjectOf(failure.spot)} has ${has}; the schema allows none at index ${failure.name}`];
}

/** The schema of a missing field, wherever among the schemas of its object that is declared. */
export function fieldSchema(view: SchemaView, { schema, spot, name }: FailureOf<"missing">): Schema {
  const owners: SchemaObject[] = [schema, shapeOf(view, spot.outer).schema];
  return owners.find(({ properties }) => properties && Object.hasOwn(properties, name))?.properties?.[name] ?? true;
}

function describeValue(view: SchemaView, failure: Exclude<Failure, { name: unknown }>, depth: number): Told {
  const { value } = failure.spot;
  switch (failure.kind) {
    case "assertion":
      return describeAssertion(failure);
    case "type": {
      const inside = allowedTypes(view, failure.expected);
      const outer = value !== null && shapeOf(view, failure.spot.outer).nullable ? ["null"] : [];
      return [
        "wrong-type",
        `is ${seen(value)}; expected ${listOf([...new Set([...inside, ...outer])].map(withArticle), "or") || "no value"}`,
      ];
    }
    case "not-listed":
      return [
        "not-listed",
        `is ${preview(value)}; expected ${oneOf(failure.values) || "no value, as the enum is empty"}`,
      ];
    case "overlap":
      return [
        "several-branches",
        `fits ${listOf(labelsOf(view, failure, failure.branches), "and")}; oneOf allows exactly one`,
      ];
    case "content":
      return [
        "wrong-content",
        failure.inner
          ? `holds JSON in which ${clauseOf(view, failure.inner, depth + 1)}`
          : `is ${preview(value)}; expected JSON`,
      ];
    case "alternatives": {
      const shown = depth === 0 ? failure.options.slice(0, 4) : [];
      const labels = labelsOf(
        view,
        failure,
        shown.map(({ branch }) => branch),
      );
      const reasons = shown.map(
        ({ failures: [first] }, index) => first && `. As ${labels[index]}, ${clauseOf(view, first, depth + 1)}`,
      );
      return ["no-branch", `fits none of its ${failure.options.length} likely alternatives${reasons.join("")}`];
    }
  }
}

function tell(view: SchemaView, failure: Failure, depth: number, names?: string[]): Told {
  if ("name" in failure) return describeFields(view, failure, names ?? [String(failure.name)]);
  const [rule, predicate] = describeValue(view, failure, depth);
  return [rule, `${subjectOf(failure.spot)} ${predicate}`];
}

const clauseOf = (view: SchemaView, failure: Failure, depth: number) => tell(view, failure, depth)[1];

/** The rule and message of a failure. `names` are those of all the fields that share it. */
export function describeFailure(
  view: SchemaView,
  failure: Failure,
  names?: string[],
): { rule: string; message: string } {
  const [rule, clause] = tell(view, failure, 0, names);
  return { rule, message: `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.` };
}
