// Compiling a schema as each SDK does costs time, so it is done only where the outcome could be news.
import { holdsExactNumber } from "../json/text.ts";
import { asObject, type JsonObject } from "../json/value.ts";
import { FORMAT_EXAMPLES } from "../verdict/formats.ts";
import type { JudgeOptions } from "../verdict/model.ts";
import { sdkDialect } from "./sdk-validators.ts";
import type { WrittenNode } from "./written.ts";

/** Keywords that only some drafts have, or that Ajv reads in its own way. */
const DISPUTED = [
  ...["prefixItems", "additionalItems", "unevaluatedItems", "unevaluatedProperties", "minContains", "maxContains"],
  ...["dependencies", "dependentRequired", "dependentSchemas", "nullable", "multipleOf"],
  ...["id", "$id", "$anchor", "$async", "$dynamicRef", "$recursiveRef"],
  ...["formatMinimum", "formatMaximum", "formatExclusiveMinimum", "formatExclusiveMaximum"],
];
const HARMLESS_BESIDE_REFERENCE = ["$ref", "$schema", "$defs", "definitions", "title", "description", "default"];

/** Whether Ajv, as the SDKs set it up, may read a schema otherwise than its dialect does. */
export function isDisputed(nodes: WrittenNode[], { formats }: JudgeOptions): boolean {
  const root = nodes[0]?.schema ?? {};
  const isOddFormat = ({ format }: JsonObject) =>
    typeof format === "string" && (formats === "ignore" || !FORMAT_EXAMPLES.has(format));
  return (
    !sdkDialect("sdk-ts2", root) ||
    holdsExactNumber(root) ||
    nodes.some(({ schema }) => hasDisputedForm(schema) || isOddFormat(schema))
  );
}

/** ajv-formats refuses some text that these formats' RFCs allow, such as `root@localhost`. */
export const hasDisputedFormat = (nodes: WrittenNode[]): boolean =>
  nodes.some(({ schema: { format } }) => format === "email" || format === "uri" || format === "uri-template");

function hasDisputedForm(schema: JsonObject): boolean {
  const { items, exclusiveMinimum, exclusiveMaximum, pattern, patternProperties } = schema;
  return (
    DISPUTED.some((keyword) => keyword in schema) ||
    Array.isArray(items) ||
    // Each SDK knows the meta-schema of one draft, and no other address.
    (typeof schema.$ref === "string" && !schema.$ref.startsWith("#")) ||
    (Array.isArray(schema.enum) && schema.enum.length === 0) ||
    [exclusiveMinimum, exclusiveMaximum].some((bound) => typeof bound === "boolean") ||
    ("$ref" in schema && Object.keys(schema).some((keyword) => !HARMLESS_BESIDE_REFERENCE.includes(keyword))) ||
    [String(pattern ?? ""), ...Object.keys(asObject(patternProperties))].some(failsWithUnicodeFlag)
  );
}

function failsWithUnicodeFlag(pattern: string): boolean {
  try {
    return !new RegExp(pattern, "u");
  } catch {
    return true;
  }
}
