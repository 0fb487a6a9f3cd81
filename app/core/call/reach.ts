// Which schemas could describe a place in the arguments, whichever branch of a union the value takes.
import { own } from "../json/value.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { referenceName } from "../schema/walk.ts";

export function possibleSchemas(view: SchemaView, roots: (Schema | undefined)[]): SchemaObject[] {
  const found = new Set(roots);
  // A set's iterator also visits what is added on the way, and each schema once.
  for (const schema of found) {
    if (typeof schema !== "object") continue;
    const { $ref, allOf = [], anyOf = [], oneOf = [], dependentSchemas = {} } = schema;
    const target = $ref === undefined ? undefined : view.definition(referenceName($ref));
    const beside = [target, ...allOf, ...anyOf, ...oneOf, schema.then, schema.else, ...Object.values(dependentSchemas)];
    for (const each of beside) found.add(each);
  }
  return [...found].filter((schema) => typeof schema === "object");
}

export function possibleChildren(view: SchemaView, schemas: SchemaObject[], key: string | number): SchemaObject[] {
  const children = schemas.map((schema) =>
    typeof key === "number"
      ? (schema.prefixItems?.[key] ?? schema.items)
      : (own(schema.properties, key) ?? schema.additionalProperties),
  );
  return possibleSchemas(view, children);
}

/** Whether the schema calls this property of the body a file, or a list of files. */
export function isUpload(view: SchemaView | undefined, property: string): boolean {
  if (!view) return false;
  const body = possibleChildren(view, possibleSchemas(view, [view.root]), "body");
  const schemas = possibleChildren(view, body, property);
  return [...schemas, ...possibleChildren(view, schemas, 0)].some(
    ({ format, contentMediaType, contentEncoding }) =>
      format === "binary" || (contentMediaType === "application/octet-stream" && !contentEncoding),
  );
}
