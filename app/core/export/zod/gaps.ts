// What Zod cannot say. The generated code then accepts more than its schema does, never less.
import { holdsExactNumber } from "../../json/text.ts";
import type { Schema, SchemaObject, SchemaView } from "../../schema/model.ts";
import { forEachSubschema, referenceName } from "../../schema/walk.ts";
import { FORMAT_EXAMPLES } from "../../verdict/formats.ts";
import { EXACT_FORMATS, OUTLINES } from "./formats.ts";

/** Whether other schemas describe the same value, so that what is left unevaluated depends on them. */
export const combines = (schema: SchemaObject): boolean =>
  (["$ref", "allOf", "anyOf", "oneOf", "if", "dependentSchemas", "contains"] as const).some(
    (keyword) => schema[keyword] !== undefined,
  );

/** What the code leaves out of the schema's own keywords. */
export function gapsOf(schema: SchemaObject): string[] {
  const { format = "", minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  const numbers = [minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf, schema.const, schema.enum];
  const unevaluated = (["unevaluatedProperties", "unevaluatedItems"] as const).filter(
    (keyword) => (schema[keyword] ?? true) !== true && combines(schema),
  );
  const isRough = FORMAT_EXAMPLES.has(format) && !EXACT_FORMATS.has(format);
  return [
    ...(schema.$broken ? [`a part that could not be read: ${schema.$broken}`] : []),
    ...(isRough ? [`the format ${format}${OUTLINES.has(format) ? ", beyond its outline" : ""}`] : []),
    ...unevaluated.map((keyword) => `${keyword} beside other schemas for the same value`),
    ...(holdsExactNumber(numbers) ? ["the last digits of numbers that JavaScript rounds"] : []),
    ...(namesProto(schema) ? ["a field named __proto__, which Zod drops"] : []),
  ];
}

const namesProto = ({ properties = {}, required = [] }: SchemaObject) =>
  Object.hasOwn(properties, "__proto__") || required.includes("__proto__");

/** The schemas that pass the test, and all that lead to one through the keywords that `leads` names. */
export function leadingTo(
  view: SchemaView,
  test: (schema: SchemaObject) => boolean,
  leads: (keyword: string) => boolean = () => true,
): Set<Schema> {
  const parents = new Map<Schema, Schema[]>([[view.root, []]]);
  const found = new Set<Schema>();
  for (const schema of parents.keys()) {
    if (typeof schema === "boolean") continue;
    const link = (child: Schema, keyword: string) => {
      const known = parents.get(child) ?? [];
      if (leads(keyword)) known.push(schema);
      parents.set(child, known);
    };
    forEachSubschema(schema, (child, [keyword]) => link(child, String(keyword)));
    if (schema.$ref !== undefined) link(view.definition(referenceName(schema.$ref)), "$ref");
    if (test(schema)) found.add(schema);
  }
  for (const schema of found) for (const parent of parents.get(schema) ?? []) found.add(parent);
  return found;
}
