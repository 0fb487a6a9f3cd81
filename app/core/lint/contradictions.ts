// Legal schemas that no value can pass. They break no rule of their dialect, so these are warnings.
import { compareNumbers } from "../json/number.ts";
import { own } from "../json/value.ts";
import type { Finding } from "../model.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { referenceName } from "../schema/walk.ts";
import type { Source } from "../sources/load.ts";
import { didYouMean } from "../text/nearest.ts";
import { quote } from "../text/phrases.ts";
import { schemasOf } from "./reached.ts";

type Contradiction = Pick<Finding, "rule" | "message" | "hint">;

const RULES = [requiredButForbidden, closedPart, emptyRange];

export function contradictionFindings(source: Source): Finding[] {
  const findings: Finding[] = [];
  for (const { schema, view } of schemasOf(source)) {
    for (const rule of RULES) {
      const found = rule(schema, view);
      if (found) findings.push({ ...found, severity: "warning", schemaPointer: schema.$at });
    }
  }
  return findings;
}

const forbids = (schema: SchemaObject, name: string) =>
  schema.additionalProperties === false && !schema.patternProperties && own(schema.properties, name) === undefined;

function requiredButForbidden(schema: SchemaObject): Contradiction | undefined {
  const name = schema.required?.find((required) => forbids(schema, required));
  if (name === undefined) return undefined;
  return {
    rule: "required-but-forbidden",
    message: `${quote(name)} is required, but it is not declared and the object is closed, so no object can pass.`,
    hint: didYouMean(name, Object.keys(schema.properties ?? {})).trim() || "Declare it under properties.",
  };
}

function closedPart(schema: SchemaObject, view: SchemaView): Contradiction | undefined {
  if (!schema.allOf) return undefined;
  const follow = (part: Schema) =>
    typeof part === "object" && part.$ref ? view.definition(referenceName(part.$ref)) : part;
  const parts = [schema, ...schema.allOf.map(follow)].filter((part) => typeof part === "object");
  for (const closed of parts.filter((part) => part.additionalProperties === false)) {
    const name = parts
      .flatMap((part) => (part === closed ? [] : (part.required ?? [])))
      .find((required) => forbids(closed, required));
    if (name === undefined) continue;
    return {
      rule: "closed-all-of",
      message: `One part of this allOf requires ${quote(name)}, and another is closed without it, so no object can pass.`,
      hint: "Remove additionalProperties: false from that part, and put unevaluatedProperties: false beside allOf.",
    };
  }
  return undefined;
}

const RANGES = [
  ["minimum", "maximum"],
  ["minLength", "maxLength"],
  ["minItems", "maxItems"],
  ["minProperties", "maxProperties"],
] as const;

function emptyRange(schema: SchemaObject): Contradiction | undefined {
  if ((schema.maximum ?? schema.maxLength ?? schema.maxItems ?? schema.maxProperties) === undefined) return undefined;
  for (const [low, high] of RANGES) {
    const [least, most] = [schema[low], schema[high]];
    if (least === undefined || most === undefined || compareNumbers(least, most) <= 0) continue;
    return { rule: "empty-range", message: `${low} ${least} is above ${high} ${most}.` };
  }
  return undefined;
}
