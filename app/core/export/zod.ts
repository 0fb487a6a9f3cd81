import { type JsonSchema, jsonSchemaToZod } from "json-schema-to-zod";
import { stringifyJson } from "../json/text.ts";
import { isObject } from "../json/value.ts";
import { impliedTypes } from "../schema/label.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { viewOfBundle } from "../schema/standalone.ts";
import { mapSubschemas, referenceName, referenceTo } from "../schema/walk.ts";
import { literal } from "./embed.ts";
import { GLOBALS, typeName } from "./identifiers.ts";
import { Pool } from "./pool.ts";
import { dependencyOrder, resolvedRoot } from "./references.ts";

/** Zod 4 has no `.ip()`, which the generator writes for these. */
const OWN_FORMATS = new Map([
  ["ipv4", "z.ipv4()"],
  ["ipv6", "z.ipv6()"],
]);
/** The generator would check these as something else: `binary` as base64, `time` without its offset. */
const MISREAD_FORMATS = new Set(["binary", "time", "ip", "int64"]);

/** One schema and all that it reaches, as Zod 4. Conditions and `not` are left out. */
export function zodOf(view: SchemaView, name: string): string {
  const pool = new Pool(typeName, GLOBALS);
  const rootName = pool.define(name, view, resolvedRoot(view));
  const pooled = viewOfBundle({ root: { $ref: referenceTo(rootName) }, definitions: Object.fromEntries(pool.drain()) });
  const { order, recursive } = dependencyOrder(pooled);
  const declared = new Set<string>();
  const statements = order.map((each) => {
    const code = expressionOf(simplified(pooled.definition(each)), declared);
    declared.add(each);
    // TypeScript cannot infer a type that refers to itself.
    return `export const ${each}${recursive.has(each) ? ": z.ZodType" : ""} = ${code};\n`;
  });
  return [`import { z } from "zod";\n`, ...statements, `export type ${rootName} = z.infer<typeof ${rootName}>;\n`].join(
    "\n",
  );
}

/** The generator reads one kind of keyword in each schema, so those that are combined become an intersection. */
function simplified(schema: Schema): Schema {
  if (typeof schema === "boolean") return schema;
  const {
    $ref,
    allOf = [],
    anyOf,
    oneOf,
    not: _,
    if: __,
    contentMediaType: ___,
    readOnly: ____,
    description,
    ...own
  } = mapSubschemas(schema, simplified);
  const types =
    own.enum || own.const !== undefined ? [] : impliedTypes(own.required ? { properties: {}, ...own } : own);
  if (MISREAD_FORMATS.has(own.format ?? "")) delete own.format;
  const parts: Schema[] = [
    ...($ref === undefined ? [] : [{ $ref }]),
    ...(own.const !== undefined ? [{ const: own.const }] : own.enum ? [{ enum: own.enum }] : []),
    ...(types.length > 0 ? [{ anyOf: types.map((type) => ({ ...own, type })) }] : []),
    ...allOf,
    ...[anyOf, oneOf].flatMap((branches) => (branches ? [{ anyOf: branches }] : [])),
  ];
  return { ...(parts.length > 0 && { allOf: parts }), description };
}

function expressionOf(schema: Schema, declared: Set<string>): string {
  const of = (child: Schema) => expressionOf(child, declared);
  return jsonSchemaToZod(schema as JsonSchema, {
    withoutDefaults: true,
    parserOverride: (part) => beyondGenerator(part as SchemaObject, of, declared),
  });
}

/** References, tuples, values that are no literals, and objects, which the generator would put on one line. */
function beyondGenerator(
  schema: SchemaObject,
  of: (child: Schema) => string,
  declared: Set<string>,
): string | undefined {
  const { $ref, type, prefixItems, items, format, anyOf } = schema;
  if ($ref !== undefined)
    return declared.has(referenceName($ref)) ? referenceName($ref) : `z.lazy(() => ${referenceName($ref)})`;
  const listed = schema.const === undefined ? schema.enum : [schema.const];
  if (listed?.some((value) => isObject(value) || Array.isArray(value))) {
    return `z.unknown().refine((value) => [${listed.map((value) => literal(stringifyJson(value)))}].includes(JSON.stringify(value)))`;
  }
  const [first = true, second] = anyOf ?? [];
  if (anyOf?.length === 2 && isNull(second)) return `${of(first)}.nullable()`;
  if (type === "array" && prefixItems) {
    const positions = prefixItems.map(
      (item, index) => of(item) + (index < (schema.minItems ?? 0) ? "" : ".optional()"),
    );
    return `z.tuple([${positions.join(", ")}]${items === false || schema.maxItems === prefixItems.length ? "" : `, ${of(items ?? true)}`})`;
  }
  return type === "object" ? objectOf(schema, of) : type === "string" ? OWN_FORMATS.get(format ?? "") : undefined;
}

function objectOf(schema: SchemaObject, of: (child: Schema) => string): string {
  const { properties = {}, required = [], patternProperties = {}, additionalProperties = true } = schema;
  const others = [...Object.values(patternProperties), additionalProperties].filter((each) => each !== false);
  const rest = others.includes(true) ? undefined : others.length > 0 ? of({ anyOf: others }) : undefined;
  const keys = [...new Set([...Object.keys(properties), ...required])];
  if (keys.length === 0 && others.length > 0) return `z.record(z.string(), ${rest ?? "z.unknown()"})`;
  const fields = keys.map((key) => {
    const name = key === "__proto__" ? `[${literal(key)}]` : /^[A-Za-z_$][\w$]*$/.test(key) ? key : literal(key);
    const value = of(Object.hasOwn(properties, key) ? (properties[key] as Schema) : true);
    return `  ${name}: ${value.replaceAll("\n", "\n  ")}${required.includes(key) ? "" : ".optional()"},\n`;
  });
  return `z.${others.length === 0 ? "strictObject" : "object"}({\n${fields.join("")}})${rest ? `.catchall(${rest})` : ""}`;
}

/** Looks through the wrappers that `simplified` adds. */
function isNull(schema: Schema | undefined): boolean {
  if (typeof schema !== "object") return false;
  const parts = schema.allOf ?? schema.anyOf;
  return parts ? parts.length === 1 && isNull(parts[0]) : schema.type === "null";
}
