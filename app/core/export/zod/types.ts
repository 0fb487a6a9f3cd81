// The keywords of each JSON type, as Zod.
import { ExactNumber } from "../../json/value.ts";
import type { Schema, SchemaObject, SchemaType } from "../../schema/model.ts";
import { fieldName, INHERITED, literal } from "../syntax.ts";
import { EXACT_FORMATS, OUTLINES } from "./formats.ts";
import { combines } from "./gaps.ts";
import { refine, type Writer } from "./writer.ts";

const KEYWORDS = {
  object:
    "properties required patternProperties additionalProperties unevaluatedProperties propertyNames minProperties maxProperties dependentRequired dependentSchemas",
  array: "items prefixItems unevaluatedItems contains minItems maxItems uniqueItems",
  string: "minLength maxLength pattern",
  number: "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf",
};
const TYPE_OF_KEYWORD = new Map(
  Object.entries(KEYWORDS).flatMap(([type, words]) => words.split(" ").map((word) => [word, type as SchemaType])),
);

/** The types that the schema's own keywords say something about. */
export function constrainedTypes(schema: SchemaObject): SchemaType[] {
  const { format = "" } = schema;
  const types = Object.keys(schema).flatMap((keyword) => TYPE_OF_KEYWORD.get(keyword) ?? []);
  return [...new Set(EXACT_FORMATS.has(format) || OUTLINES.has(format) ? [...types, "string" as const] : types)];
}

export function codeOfType(type: SchemaType, schema: SchemaObject, writer: Writer): string {
  if (type === "object") return objectCode(schema, writer);
  if (type === "array") return arrayCode(schema, writer);
  if (type === "string") return stringCode(schema);
  return type === "number" || type === "integer" ? numberCode(type, schema, writer) : `z.${type}()`;
}

const call = (method: string, value: number | ExactNumber | undefined) =>
  value === undefined ? "" : `.${method}(${Number(value)})`;

const regex = (pattern: string) =>
  /^[ -~]*$/.test(pattern) ? String(new RegExp(pattern, "u")) : `new RegExp(${literal(pattern)}, "u")`;

function stringCode({ format = "", minLength, maxLength, pattern }: SchemaObject): string {
  const outline = OUTLINES.get(format);
  const base = EXACT_FORMATS.get(format) ?? (outline ? `z.stringFormat("${format}", ${outline})` : "z.string()");
  return base + call("min", minLength) + call("max", maxLength) + (pattern ? `.regex(${regex(pattern)})` : "");
}

function numberCode(type: SchemaType, schema: SchemaObject, writer: Writer): string {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  const ends = [minimum ?? exclusiveMinimum, maximum ?? exclusiveMaximum];
  const isSafe = ends.every((end) => Math.abs(Number(end)) <= Number.MAX_SAFE_INTEGER);
  // Rounded, a value may equal the bound that it keeps clear of.
  const exclusive = (method: string, bound: typeof minimum) =>
    call(bound instanceof ExactNumber ? `${method}e` : method, bound);
  return [
    type === "number" ? "z.number()" : isSafe ? "z.int()" : writer.use("integer"),
    call("min", minimum),
    exclusive("gt", exclusiveMinimum),
    call("max", maximum),
    exclusive("lt", exclusiveMaximum),
    multipleOf instanceof ExactNumber ? "" : call("multipleOf", multipleOf),
  ].join("");
}

function arrayCode(schema: SchemaObject, writer: Writer): string {
  const { prefixItems, minItems = 0, maxItems, contains, minContains = 1, maxContains } = schema;
  const rest = schema.items ?? (combines(schema) ? true : schema.unevaluatedItems) ?? true;
  let code: string;
  if (prefixItems) {
    // Zod fills in a missing item with `undefined` if its schema takes that, as one with no type may.
    const isNeeded = (item: Schema, index: number) => index < minItems && typeof item === "object" && item.type;
    const positions = prefixItems.map(
      (item, index) => writer.code(item) + (isNeeded(item, index) ? "" : ".optional()"),
    );
    code = `z.tuple([${positions.join(", ")}]${rest === false ? "" : `, ${writer.code(rest)}`})`;
    if (minItems > 0) code += `.check(z.minLength(${minItems}))`;
    if (maxItems !== undefined) code += `.check(z.maxLength(${maxItems}))`;
  } else code = `z.array(${writer.code(rest)})${call("min", minItems || undefined)}${call("max", maxItems)}`;
  if (schema.uniqueItems) {
    code += refine(`(items) => new Set(items.map(${writer.use("spelling")})).size === items.length`, "Items repeat");
  }
  if (contains === undefined) return code;
  const isCounted = maxContains !== undefined && writer.isExact(contains);
  if (maxContains !== undefined && !isCounted) writer.leaveOut("maxContains, where it rests on any of these");
  const test = `${writer.use("contains")}(${writer.code(contains)}, ${minContains}, ${isCounted ? maxContains : Infinity})`;
  return code + refine(test, "Too few or too many items fit `contains`");
}

/** What the fields are held to that `properties` and `patternProperties` do not describe. */
export const otherFieldsOf = (schema: SchemaObject): Schema =>
  schema.additionalProperties ?? (combines(schema) ? true : schema.unevaluatedProperties) ?? true;

function objectCode(schema: SchemaObject, writer: Writer): string {
  const { properties = {}, patternProperties = {} } = schema;
  const patterns = Object.entries(patternProperties);
  const others = otherFieldsOf(schema);
  const required = new Set(schema.required);
  const declared = Object.keys(properties);
  // In the shape, a required field that is not declared would escape the schema of the other fields.
  const isPlain =
    patterns.length === 0 && (others === true || [...required].every((key) => Object.hasOwn(properties, key)));
  const keys = [...new Set([...declared, ...required])].filter((key) => key !== "__proto__");
  const lines = keys.map((key) => {
    const field = writer.code(Object.hasOwn(properties, key) ? (properties[key] as Schema) : true);
    return `  ${fieldName(key)}: ${field.replaceAll("\n", "\n  ")}${required.has(key) ? "" : ".optional()"},\n`;
  });
  const shape = lines.length > 0 ? `{\n${lines.join("")}}` : "{}";

  let code = `z.looseObject(${shape})`;
  if (isPlain && others === false && !Object.hasOwn(properties, "__proto__")) code = `z.strictObject(${shape})`;
  else if (isPlain && others !== true && lines.length === 0) code = `z.record(z.string(), ${writer.code(others)})`;
  else if (isPlain && others !== true) code = `z.object(${shape}).catchall(${writer.code(others)})`;
  const holds = (test: string, field: Schema, message: string) =>
    refine(`${writer.use("fields")}((key) => ${test}, ${writer.code(field)})`, message);
  for (const [pattern, field] of patterns)
    code += holds(`${regex(pattern)}.test(key)`, field, "A field breaks `patternProperties`");
  if (!isPlain && others !== true) {
    const known = declared.length > 0 ? [`![${declared.map(literal).join(", ")}].includes(key)`] : [];
    const test = [...known, ...patterns.map(([pattern]) => `!${regex(pattern)}.test(key)`)].join(" && ");
    code += holds(test || "key !== undefined", others, "A field breaks `additionalProperties`");
  }
  code += keyChecks(schema, writer);
  return keys.some((key) => INHERITED.has(key)) ? `z.preprocess(${writer.use("ownFields")}, ${code})` : code;
}

function keyChecks(schema: SchemaObject, writer: Writer): string {
  const { propertyNames = true, minProperties, maxProperties, dependentRequired = {}, dependentSchemas = {} } = schema;
  const count = (sign: string, bound: number, word: string) =>
    refine(`(value) => Object.keys(value).length ${sign} ${bound}`, `Too ${word} fields`);
  const dependents: [string, Schema][] = [
    ...Object.entries(dependentRequired).map(([key, required]): [string, Schema] => [key, { required }]),
    ...Object.entries(dependentSchemas),
  ];
  return [
    propertyNames === true
      ? ""
      : refine(`${writer.use("names")}(${writer.code(propertyNames, ["string"])})`, "A name breaks `propertyNames`"),
    minProperties ? count(">=", minProperties, "few") : "",
    maxProperties === undefined ? "" : count("<=", maxProperties, "many"),
    ...dependents.map(([key, needs]) =>
      refine(
        `${writer.use("requires")}(${literal(key)}, ${writer.code(needs, ["object"])})`,
        "A field lacks what it depends on",
      ),
    ),
  ].join("");
}
