import { type Json, typeOf } from "../json/value.ts";
import { listOf, preview } from "../text/phrases.ts";
import { listedValues, type Tag, tagsOf } from "./branches.ts";
import type { Schema, SchemaObject, SchemaType, SchemaView } from "./model.ts";
import { type Shape, shapeOf } from "./shape.ts";
import { typesOf } from "./walk.ts";

/** The types that a schema declares, or else those that its other keywords imply. */
export function impliedTypes(schema: SchemaObject): SchemaType[] {
  const values = schema.const === undefined ? schema.enum : [schema.const];
  if (schema.type || values) return typesOf(schema) ?? [...new Set(values?.map(typeOf))];
  if (schema.properties || schema.patternProperties || schema.additionalProperties !== undefined) return ["object"];
  return schema.items !== undefined || schema.prefixItems ? ["array"] : [];
}

/** A schema in a few words: `Repository[]`, `string or null`. Without `names`, in JSON's types alone: `object[]`. */
export function typeLabel(view: SchemaView, schema: Schema, { depth = 0, names = true } = {}): string {
  const shape = shapeOf(view, schema);
  const words = [...new Set([...typeWords(view, shape, depth, names), ...(shape.nullable ? ["null"] : [])])];
  return words.length > 4 ? `one of ${words.length}` : words.join(" or ");
}

function typeWords(view: SchemaView, { schema, name, never }: Shape, depth: number, names: boolean): string[] {
  if (never) return ["never"];
  if (names && name !== undefined) return [name];
  const types = impliedTypes(schema);
  const branches = schema.oneOf ?? schema.anyOf;
  if (branches && !schema.properties && depth < 4) {
    const words = branches.flatMap((branch) => typeWords(view, shapeOf(view, branch), depth + 1, names));
    if (!words.includes("any")) return words;
  }
  if (types.length === 0) return [schema.$broken ? "unknown" : "any"];
  return types.map((type) => {
    if (type !== "array" || schema.items === undefined || depth >= 4)
      return type === "array" && schema.prefixItems ? "tuple" : type;
    if (schema.prefixItems) return "tuple";
    const item = typeLabel(view, schema.items, { depth: depth + 1, names });
    return item.includes(" ") ? `(${item})[]` : `${item}[]`;
  });
}

export type Branch = { schema: Schema; label: string; tag?: Tag };

const spell = (values: Json[]) =>
  listOf(
    values.map((value) => (typeof value === "string" && value ? value : preview(value))),
    "or",
    3,
  );

/** The branches of a schema's `oneOf` or `anyOf`, labelled by tag value, title, reference name, then type. */
export function branchesOf(
  view: SchemaView,
  union: SchemaObject,
  branches = union.oneOf ?? union.anyOf ?? [],
): Branch[] {
  const tags = tagsOf(view, union, branches);
  return branches.map((schema, index) => {
    const tag = tags[index];
    if (tag) return { schema, label: spell(tag.values), tag };
    const shape = shapeOf(view, schema);
    const { title, required, properties } = shape.schema;
    const values = listedValues(view, schema);
    const fields = required ?? Object.keys(properties ?? {});
    const byContent =
      values?.length === 1 ? preview(values[0] as Json) : fields.length > 0 && `with ${listOf(fields, "and", 3)}`;
    return { schema, label: title || shape.name || byContent || typeLabel(view, schema) };
  });
}
