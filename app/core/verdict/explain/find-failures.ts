import { cached } from "../../cached.ts";
import { childPointer } from "../../json/pointer.ts";
import { tryParseJson } from "../../json/text.ts";
import { asObject, isObject, type Json, type JsonObject, own } from "../../json/value.ts";
import { listedValues } from "../../schema/branches.ts";
import type { Schema, SchemaObject } from "../../schema/model.ts";
import { shapeOf } from "../../schema/shape.ts";
import { referenceName, typesOf } from "../../schema/walk.ts";
import { preview, quote } from "../../text/phrases.ts";
import { ownSchemasFor, unevaluatedKeys } from "../applicable.ts";
import { hasType } from "../exact-keywords.ts";
import type { Matcher } from "../matcher.ts";
import { meantBranches } from "../meant-branch.ts";
import type { Failure, Spot } from "./failure.ts";

/** Keywords that judge the value itself. Of those that fail, only the first is told. */
const ASSERTIONS = [
  ...["const", "enum", "format", "minLength", "maxLength", "pattern"],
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

/** Walks only the parts of a value that its schema refuses, and says what is wrong with each. */
export function findFailures(matcher: Matcher, schema: Schema, value: Json): Failure[] {
  const failures: Failure[] = [];
  new FailureFinder(matcher).visit(schema, { value, pointer: "", outer: schema }, failures);
  return failures;
}

class FailureFinder {
  readonly #matcher: Matcher;
  /** Trying several branches at each level of a recursive union would otherwise take exponential time. */
  readonly #tried = new Map<Schema, Map<string, Failure[]>>();

  constructor(matcher: Matcher) {
    this.#matcher = matcher;
  }

  visit(schema: Schema | undefined, spot: Spot, out: Failure[]): void {
    if (schema === undefined || this.#matcher.accepts(schema, spot.value)) return;
    this.#explain(schema, spot, out);
  }

  /** The schema is known to refuse the value. */
  #explain(schema: Schema, spot: Spot, out: Failure[]): void {
    const { value, pointer } = spot;
    if (typeof schema === "boolean") {
      out.push({ kind: "assertion", keyword: "false", schema: NOTHING, spot, pointer });
      return;
    }
    if (typesOf(schema)?.some((type) => hasType(value, type)) === false) {
      out.push({ kind: "type", keyword: "type", schema, expected: schema, spot, pointer });
      return;
    }
    this.#assertions(schema, spot, out);
    if (isObject(value)) this.#missingFields(schema, spot, value, out);
    if (isObject(value) || Array.isArray(value)) this.#children(schema, spot, out);
    if (typeof value === "string" && schema.contentSchema !== undefined) this.#content(schema, spot, value, out);

    if (schema.$ref !== undefined) this.visit(this.#matcher.view.definition(referenceName(schema.$ref)), spot, out);
    for (const part of schema.allOf ?? []) this.visit(part, spot, out);
    if (schema.anyOf) this.#union(schema, "anyOf", schema.anyOf, spot, out);
    if (schema.oneOf) this.#union(schema, "oneOf", schema.oneOf, spot, out);
    if (schema.if !== undefined) this.#conditional(schema, schema.if, spot, out);
    for (const [name, dependent] of Object.entries(schema.dependentSchemas ?? {})) {
      if (isObject(value) && Object.hasOwn(value, name))
        this.visit(dependent, { ...spot, because: `${quote(name)} is present` }, out);
    }
  }

  #assertions(schema: SchemaObject, spot: Spot, out: Failure[]): void {
    const [keyword] = assertionsOf(schema).find(([, alone]) => !this.#matcher.accepts(alone, spot.value)) ?? [];
    const where = { schema, spot, pointer: spot.pointer };
    if (keyword === "enum") out.push({ kind: "not-listed", keyword, values: schema.enum ?? [], ...where });
    else if (keyword === "const") out.push({ kind: "not-listed", keyword, values: [schema.const ?? null], ...where });
    else if (keyword) out.push({ kind: "assertion", keyword, ...where });
  }

  #missingFields(schema: SchemaObject, spot: Spot, value: JsonObject, out: Failure[]): void {
    const demand = (names: string[], keyword: string, because?: string) => {
      for (const name of names) {
        if (Object.hasOwn(value, name)) continue;
        out.push({ kind: "missing", keyword, name, because, schema, spot, pointer: childPointer(spot.pointer, name) });
      }
    };
    demand(schema.required ?? [], "required", spot.because);
    for (const [name, needed] of Object.entries(schema.dependentRequired ?? {})) {
      if (Object.hasOwn(value, name)) demand(needed, "dependentRequired", `${quote(name)} is present`);
    }
  }

  #children(schema: SchemaObject, spot: Spot, out: Failure[]): void {
    const children = spot.value as Record<string, Json>;
    const isList = Array.isArray(spot.value);
    const judge = (key: string | number, child: Schema, keyword: string) => {
      const value = children[key] as Json;
      if (this.#matcher.accepts(child, value)) return;
      const pointer = childPointer(spot.pointer, key);
      if (child === false) out.push({ kind: "extra", keyword, name: key, schema, spot, pointer });
      else this.#explain(child, { value, pointer, outer: child, parent: spot, key }, out);
    };
    for (const key of Array.isArray(spot.value) ? spot.value.keys() : Object.keys(children)) {
      const keyword = isList
        ? "items"
        : own(schema.properties, key as string) === undefined
          ? "additionalProperties"
          : "properties";
      for (const child of ownSchemasFor(schema, key)) judge(key, child, keyword);
      if (
        typeof key === "string" &&
        schema.propertyNames !== undefined &&
        !this.#matcher.accepts(schema.propertyNames, key)
      ) {
        out.push({
          kind: "bad-name",
          keyword: "propertyNames",
          name: key,
          schema,
          spot,
          pointer: childPointer(spot.pointer, key),
        });
      }
    }
    const keyword = isList ? "unevaluatedItems" : "unevaluatedProperties";
    const rest = schema[keyword];
    if (rest === undefined) return;
    for (const key of unevaluatedKeys(this.#matcher, schema, keyword, spot.value)) judge(key, rest, keyword);
  }

  #content(schema: SchemaObject, spot: Spot, text: string, out: Failure[]): void {
    const { contentSchema = true } = schema;
    if (
      this.#matcher.accepts(
        cached(loneContent, schema, () => ({ contentSchema })),
        text,
      )
    )
      return;
    const content = tryParseJson(text);
    const [inner] = content === undefined ? [] : findFailures(this.#matcher.about(content), contentSchema, content);
    out.push({ kind: "content", keyword: "contentSchema", inner, schema, spot, pointer: spot.pointer });
  }

  #union(schema: SchemaObject, keyword: string, all: Schema[], spot: Spot, out: Failure[]): void {
    const { view } = this.#matcher;
    const { value, pointer } = spot;
    const matching = all.filter((branch) => this.#matcher.accepts(branch, value));
    if (matching.length === 1 || (matching.length > 1 && keyword === "anyOf")) return;
    const where = { keyword, schema, spot, pointer };
    const { branches, tag } = meantBranches(this.#matcher, schema, all, value);
    const isTaggedOtherwise = schema.$tag && tag && branches.length === 1 && !matching.includes(branches[0] as Schema);
    if (matching.length > 1 && !isTaggedOtherwise) {
      out.push({ kind: "overlap", branches: matching, ...where });
    } else if (tag && branches.length === 0) {
      const seen = own(value as JsonObject, tag.property);
      const atTag = { ...where, values: tag.values, pointer: childPointer(pointer, tag.property) };
      const tagSpot = { value: seen ?? null, pointer: atTag.pointer, outer: true, parent: spot, key: tag.property };
      out.push(
        seen === undefined
          ? { kind: "missing", name: tag.property, ...atTag }
          : { kind: "not-listed", ...atTag, spot: tagSpot },
      );
    } else if (branches.length === 0) {
      out.push({ kind: "type", expected: schema, ...where });
    } else if (branches.length > 1 && branches.every((branch) => listedValues(view, branch))) {
      out.push({ kind: "not-listed", values: all.flatMap((branch) => listedValues(view, branch) ?? []), ...where });
    } else {
      const inside = tag ? { ...spot, because: `${quote(tag.property)} is ${preview(tag.values[0] ?? null)}` } : spot;
      if (branches.length === 1) this.#explain(branches[0] as Schema, inside, out);
      else this.#alternatives(branches, inside, where, out);
    }
  }

  /** Several branches may be meant. If they all blame the same places, it does not matter which. */
  #alternatives(branches: Schema[], spot: Spot, where: Omit<Failure, "kind">, out: Failure[]): void {
    const options: { branch: Schema; failures: Failure[] }[] = [];
    // A plain loop, as each frame here is on the stack once for every level of the value.
    for (const branch of branches) {
      const tried = cached(this.#tried, branch, () => new Map());
      const failures = tried.get(spot.pointer) ?? [];
      if (failures.length === 0) this.#explain(branch, spot, failures);
      tried.set(spot.pointer, failures);
      options.push({ branch, failures });
    }
    const [{ failures: first } = { failures: [] }] = options;
    const agrees = ({ failures }: (typeof options)[number]) =>
      failures.length === first.length && failures.every(({ pointer }, index) => pointer === first[index]?.pointer);
    if (options.every(agrees) && first.every(({ pointer }) => pointer !== spot.pointer))
      for (const failure of first) out.push(failure);
    else out.push({ kind: "alternatives", options, ...where });
  }

  #conditional(schema: SchemaObject, condition: Schema, spot: Spot, out: Failure[]): void {
    const matcher = this.#matcher;
    const fields = asObject(spot.value);
    const asked = Object.keys(shapeOf(matcher.view, condition).schema.properties ?? {});
    const { properties, required = [] } = shapeOf(matcher.view, spot.outer).schema;
    const isAtFault = (name: string) => {
      const field = own(fields, name);
      return field === undefined ? required.includes(name) : !matcher.accepts(own(properties, name) ?? true, field);
    };
    // When the field that decides is itself wrong, what follows from it is no second fault.
    if (isObject(spot.value) && asked.some(isAtFault)) return;
    const [name] = asked;
    const seen = name === undefined ? undefined : own(fields, name);
    const because = name && `${quote(name)} is ${seen === undefined ? "absent" : preview(seen)}`;
    this.visit(matcher.accepts(condition, spot.value) ? schema.then : schema.else, { ...spot, because }, out);
  }
}

const NOTHING: SchemaObject = {};
const loneContent = new WeakMap<SchemaObject, SchemaObject>();
