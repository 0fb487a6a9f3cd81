// Which control edits a value of a schema. One level is worked out at a time, so recursion costs nothing.
import { cached } from "../cached.ts";
import type { Json } from "../json/value.ts";
import { branchesOf, impliedTypes } from "../schema/label.ts";
import type { Schema, SchemaObject, SchemaType, SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { preview } from "../text/phrases.ts";
import { fileModeOf } from "./files.ts";

type Base = { schema: SchemaObject; nullable: boolean /** Parts of `allOf` that did not merge. */; rest: Schema[] };

export type PlainControl = Base &
  (
    | { kind: "text" | "number" | "list" | "object" }
    | { kind: "choice"; values: Json[] /** Of each value whose branch has one. */; titles?: Map<Json, string> }
  );

/** One branch of a union. Unions inside it are options of their own. */
export type Option = { label: string; control: PlainControl; tag?: { property: string; values: Json[] } };

export type Control = PlainControl | (Base & { kind: "union"; options: Option[] });

const ALL_TYPES: SchemaType[] = ["string", "number", "boolean", "object", "array"];
const KINDS = { string: "text", number: "number", integer: "number", array: "list", object: "object" } as const;
/** Unions of unions multiply. Past this many options, inner ones are no longer opened. */
const MOST_OPTIONS = 400;

const known = new WeakMap<SchemaView, Map<Schema, Control>>();

export function controlOf(view: SchemaView, schema: Schema): Control {
  const controls = cached(known, view, () => new Map());
  return cached(controls, schema, () => makeControl(view, schema));
}

function makeControl(view: SchemaView, schema: Schema): Control {
  const shape = shapeOf(view, schema);
  const options: Option[] = [];
  addOptions(view, { schema }, [], options);
  const nullable = shape.nullable || options.some(({ control }) => control.nullable);
  const base = { schema: shape.schema, nullable, rest: shape.conflicts };
  const [first] = options;
  if (!first) return { ...base, kind: "choice", values: [] };
  if (options.length === 1) return { ...first.control, nullable };
  const values = options.flatMap(({ control }) => (control.kind === "choice" ? control.values : []));
  const onlyChoices = options.every(({ control }) => control.kind === "choice");
  return onlyChoices
    ? { ...base, kind: "choice", values, titles: titlesOf(options) }
    : { ...base, kind: "union", options: toldApart(options) };
}

/** A branch that allows one value names that value by its title. */
function titlesOf(options: Option[]): Map<Json, string> {
  const titles = new Map<Json, string>();
  for (const { control } of options) {
    const [only, ...others] = control.kind === "choice" ? control.values : [];
    if (only !== undefined && others.length === 0 && control.schema.title) titles.set(only, control.schema.title);
  }
  return titles;
}

/** Two branches may both be called `string`. Their values, their format or their place then tells them apart. */
function toldApart(options: Option[]): Option[] {
  const counts = new Map<string, number>();
  for (const { label } of options) counts.set(label, (counts.get(label) ?? 0) + 1);
  return options.map((option, index) => {
    const { label, control } = option;
    const detail = control.kind === "choice" ? preview(control.values, 30) : `(${control.schema.format ?? index + 1})`;
    return counts.get(label) === 1 ? option : { ...option, label: `${label} ${detail}` };
  });
}

type Branch = { schema: Schema; label?: string; tag?: Option["tag"] };

/** `entered` holds the unions above, since a branch often extends the very schema that lists it. */
function addOptions(view: SchemaView, branch: Branch, entered: Schema[][], options: Option[]): void {
  const { schema, nullable, never, conflicts } = shapeOf(view, branch.schema);
  if (never) return;
  const keyword = (["oneOf", "anyOf"] as const).find((each) => schema[each] && !isAmong(schema[each], entered));
  const union = keyword && schema[keyword];
  if (keyword && union && !schema.enum && entered.length < 4 && options.length < MOST_OPTIONS) {
    const { oneOf: _one, anyOf: _any, $tag, title: _title, ...shared } = schema;
    for (const inner of branchesOf(view, { $tag, [keyword]: union })) {
      const merged = { allOf: [inner.schema, shared, ...conflicts] };
      const label = branch.label === undefined ? inner.label : `${branch.label}: ${inner.label}`;
      addOptions(view, { schema: merged, label, tag: inner.tag ?? branch.tag }, [...entered, union], options);
    }
    return;
  }
  const controls = plainControls({ schema, nullable, rest: conflicts });
  for (const [type, control] of controls) {
    const label = branch.label === undefined ? type : controls.length > 1 ? `${branch.label}: ${type}` : branch.label;
    options.push({ label, control, tag: branch.tag });
  }
}

const placeOf = (schema: Schema) => (typeof schema === "object" && schema.$at) || schema;

/** A union that is reached again may be a copy, so its branches are known by where they were written. */
const isAmong = (union: Schema[], entered: Schema[][]) =>
  entered.some((other) => union.every((branch, index) => placeOf(branch) === placeOf(other[index] ?? false)));

function plainControls(base: Base): [type: string, control: PlainControl][] {
  const choice = (values: Json[]): PlainControl => ({
    ...base,
    kind: "choice",
    nullable: base.nullable || values.includes(null),
    values: values.filter((value) => value !== null),
  });
  const values = base.schema.const !== undefined ? [base.schema.const] : base.schema.enum;
  if (values) return [["value", choice(values)]];
  const types = typesFor(base.schema);
  const nullable = base.nullable || types === ALL_TYPES;
  return types.map((type) => {
    if (type === "null") return [type, choice([null])];
    return [type, type === "boolean" ? choice([true, false]) : { ...base, nullable, kind: KINDS[type] }];
  });
}

function typesFor(schema: SchemaObject): SchemaType[] {
  const implied = impliedTypes(schema);
  if (implied.length > 0) return implied;
  if (schema.required) return ["object"];
  return schema.pattern || fileModeOf(schema) ? ["string"] : ALL_TYPES;
}
