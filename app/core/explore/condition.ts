import { stringifyJson } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { listOf } from "../text/phrases.ts";

const SPOKEN = new Set(["type", "const", "enum", "properties", "required", "pattern", "title", "description"]);
const DEEPEST = 4;

const code = (value: Json) => `\`${typeof value === "string" ? value : stringifyJson(value)}\``;

/** An `if` schema in words, such as "`kind` is `git`"; `undefined` when the words would leave part of it out. */
export function conditionText(view: SchemaView, schema: Schema): string | undefined {
  const tests = testsOf(view, schema, []);
  return tests && tests.length > 0 ? tests.join(" and ") : undefined;
}

function testsOf(view: SchemaView, schema: Schema, path: string[]): string[] | undefined {
  const shape = shapeOf(view, schema);
  const { properties = {}, required = [] } = shape.schema;
  const isSpoken = Object.keys(shape.schema).every((keyword) => keyword.startsWith("$") || SPOKEN.has(keyword));
  if (!isSpoken || shape.never || shape.conflicts.length > 0 || path.length > DEEPEST) return undefined;
  const tests = valueTests(shape.schema, shape.nullable, path.length > 0 ? code(path.join(".")) : "it");
  const tested = new Set<string>();
  for (const [name, child] of Object.entries(properties)) {
    const inner = testsOf(view, child, [...path, name]);
    if (!inner) return undefined;
    if (inner.length > 0) tested.add(name);
    tests.push(...inner);
  }
  const present = required.filter((name) => !tested.has(name));
  return [...tests, ...present.map((name) => `${code([...path, name].join("."))} is present`)];
}

function valueTests(schema: SchemaObject, nullable: boolean, subject: string): string[] {
  const values = schema.const === undefined ? schema.enum : [schema.const];
  const isPlainObject = schema.type === "object" && (schema.properties || schema.required);
  const options = values?.map(code) ?? (isPlainObject ? [] : [schema.type ?? []].flat().map(String));
  if (nullable && !options.includes("null") && !values?.includes(null)) options.push("null");
  return [
    ...(options.length > 0 ? [`${subject} is ${listOf(options, "or")}`] : []),
    ...(schema.pattern === undefined ? [] : [`${subject} matches ${code(schema.pattern)}`]),
  ];
}
