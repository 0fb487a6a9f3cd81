// What stands beneath a schema in a tree. It depends on the schema alone, so cycles cost nothing until opened.
import { cached } from "../cached.ts";
import { childPointer } from "../json/pointer.ts";
import { own } from "../json/value.ts";
import { branchesOf } from "../schema/label.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { type Shape, shapeOf } from "../schema/shape.ts";
import { conditionText } from "./condition.ts";
import type { FieldStep } from "./field-path.ts";
import { identityOf } from "./identity.ts";

export type ChildKind = "field" | "key" | "item" | "oneOf" | "anyOf" | "clause";

export type Child = {
  /** What it adds to its parent's key: a pointer segment for a field, and `/~word`, which no field gives, otherwise. */
  segment: string;
  kind: ChildKind;
  /** A clause's label sets names and values in backticks. */
  label: string;
  schema: Schema;
  /** Absent when it describes the same value as its parent. */
  step?: FieldStep;
  required?: boolean;
  /** Named only by `required`, so that nothing is said here of its type. */
  undeclared?: boolean;
};

export type SchemaOutline = {
  shape: Shape;
  /** The shape that `children` belong to: `shape`, or its items' after `itemDepth` levels of array. */
  element: Shape;
  itemDepth: number;
  children: Child[];
  /** Of `element`. */
  identity: unknown;
};

const outlines = new WeakMap<SchemaView, Map<Schema, SchemaOutline>>();

export function outlineOf(view: SchemaView, schema: Schema): SchemaOutline {
  const known = cached(outlines, view, () => new Map<Schema, SchemaOutline>());
  return cached(known, schema, () => readOutline(view, schema));
}

function readOutline(view: SchemaView, schema: Schema): SchemaOutline {
  const shape = shapeOf(view, schema);
  const unwrapped = new Set<unknown>();
  for (let written = schema; ; ) {
    const element = shapeOf(view, written);
    const children = childrenOf(view, element);
    const { items, prefixItems } = element.schema;
    const outline = { shape, element, itemDepth: unwrapped.size, children, identity: identityOf(view, written) };
    if (typeof items !== "object" || prefixItems) return outline;
    if (children.length > 0 || unwrapped.has(identityOf(view, items))) {
      children.push({ segment: "/~item", kind: "item", label: "[item]", schema: items, step: { each: "item" } });
      return outline;
    }
    unwrapped.add(identityOf(view, items));
    written = items;
  }
}

const childrenOf = (view: SchemaView, { schema, conflicts }: Shape): Child[] => [
  ...fields(schema),
  ...mapKeys(schema),
  ...tupleItems(schema),
  ...branches(view, schema, "oneOf"),
  ...branches(view, schema, "anyOf"),
  ...clauses(view, schema, ""),
  ...conflicts.flatMap((part, index) => unmergedPart(view, part, index)),
];

function fields({ properties = {}, required = [] }: SchemaObject): Child[] {
  const needed = new Set(required);
  return [...new Set([...Object.keys(properties), ...required])].map((name) => {
    const schema = own(properties, name);
    return {
      segment: childPointer("", name),
      kind: "field",
      label: name,
      schema: schema ?? true,
      step: name,
      required: needed.has(name),
      undeclared: schema === undefined,
    };
  });
}

function mapKeys(schema: SchemaObject): Child[] {
  const rest = schema.additionalProperties ?? schema.unevaluatedProperties ?? false;
  if (rest === false && !schema.patternProperties) return [];
  const step: FieldStep = { each: "key", except: Object.keys(schema.properties ?? {}) };
  const rows = Object.entries(schema.patternProperties ?? {}).map(
    ([pattern, value], i): Child => ({
      segment: `/~key${i}`,
      kind: "key",
      label: `[/${pattern}/]`,
      schema: value,
      step,
    }),
  );
  return rest === false ? rows : [...rows, { segment: "/~key", kind: "key", label: "[key]", schema: rest, step }];
}

function tupleItems({ prefixItems, items, unevaluatedItems, minItems = 0 }: SchemaObject): Child[] {
  const rows = (prefixItems ?? []).map(
    (schema, i): Child => ({
      segment: `/~at${i}`,
      kind: "item",
      label: `[${i}]`,
      schema,
      step: i,
      required: i < minItems,
    }),
  );
  const rest = (prefixItems ? (items ?? unevaluatedItems) : items === undefined && unevaluatedItems) ?? false;
  if (rest === false) return rows;
  return [
    ...rows,
    { segment: "/~rest", kind: "item", label: `[${rows.length}…]`, schema: rest, step: { each: "item" } },
  ];
}

const saysOnly = (schema: Schema, keywords: string[]) =>
  typeof schema === "object" && Object.keys(schema).every((key) => key === "$at" || keywords.includes(key));

function branches(view: SchemaView, schema: SchemaObject, kind: "oneOf" | "anyOf"): Child[] {
  // The row's own type, such as "string or integer", already says all that bare types do.
  if (!schema[kind] || schema[kind].every((branch) => saysOnly(branch, ["type"]))) return [];
  return branchesOf(view, schema, schema[kind]).map((branch, index) => ({
    segment: `/~${kind}${index}`,
    kind,
    label: branch.label,
    schema: branch.schema,
  }));
}

const clause = (word: string, label: string, schema: Schema | undefined, step?: FieldStep): Child[] =>
  schema === undefined ? [] : [{ segment: `/~${word}`, kind: "clause", label, schema, step }];

function clauses(view: SchemaView, schema: SchemaObject, suffix: string): Child[] {
  const condition = schema.if === undefined ? undefined : conditionText(view, schema.if);
  const hasThen = schema.then !== undefined;
  const subject = condition ?? "the condition holds";
  return [
    ...clause(`if${suffix}`, "Condition", condition ? undefined : schema.if),
    ...(schema.if === undefined ? [] : clause(`then${suffix}`, `When ${subject}`, schema.then)),
    ...(schema.if === undefined
      ? []
      : clause(`else${suffix}`, hasThen ? "Otherwise" : `Unless ${subject}`, schema.else)),
    ...Object.entries(schema.dependentSchemas ?? {}).flatMap(([name, dependent], index) =>
      clause(`with${suffix}.${index}`, `When \`${name}\` is present`, dependent),
    ),
    ...clause(`not${suffix}`, "Must not be", schema.not),
    ...clause(`contains${suffix}`, "Contains", schema.contains, { each: "item" }),
  ];
}

/** Authors write several conditions as parts of an `allOf`; those stand beside the shared fields like a single one. */
function unmergedPart(view: SchemaView, part: Schema, index: number): Child[] {
  const isCondition = saysOnly(part, ["if", "then", "else", "not", "dependentSchemas", "contains"]);
  return isCondition ? clauses(view, part as SchemaObject, String(index)) : clause(`part${index}`, "And also", part);
}
