import { asObject, asText, isObject, type Json } from "../json/value.ts";
import { draftName } from "../schema/dialect.ts";
import { Library } from "../schema/library.ts";
import { Registry } from "../schema/registry.ts";
import { SUBSCHEMAS } from "../schema/walk.ts";
import type { Files, Reader } from "./files.ts";
import { nameSchemas } from "./named-schemas.ts";
import { type Source, sourceOf } from "./source.ts";

const TYPE = /^(null|boolean|object|array|number|string|integer)$/;

export function looksLikeSchema(root: Json): boolean {
  if (!isObject(root)) return typeof root === "boolean";
  if (typeof root.$schema === "string")
    return /json-schema\.org/.test(root.$schema) || "type" in root || "properties" in root;
  if (typeof root.type === "string") return TYPE.test(root.type);
  const holdsSchemas = (key: string) =>
    SUBSCHEMAS.get(key) === "list" ? Array.isArray(root[key]) : isObject(root[key]);
  return Object.keys(root).some(
    (key) => /^(\$ref|\$defs|definitions|enum|const|type)$/.test(key) || (SUBSCHEMAS.has(key) && holdsSchemas(key)),
  );
}

/** A bare JSON Schema: the root is the first named schema, and its definitions are the others. */
export async function readJsonSchema(files: Files, reader?: Reader): Promise<Source> {
  const registry = new Registry({ draft: 2020, manner: "any-draft" });
  await files.register(registry, reader);
  const library = new Library(registry);
  const root = asObject(files.main.value);
  const definitions = nameSchemas(library, "/$defs");
  const schemas = [...definitions, ...nameSchemas(library, "/definitions", definitions)];

  const title = asText(root.title) || (/([^/\\]+?)(\.schema)?(\.\w+)?$/.exec(files.main.name)?.[1] ?? "Root");
  let name = title;
  while (schemas.some((schema) => schema.name === name)) name += "Root";
  library.name(name, { at: "", value: files.main.value });
  return sourceOf(
    files,
    {
      kind: "schema",
      title,
      description: asText(root.description),
      format: `JSON Schema ${draftName(registry.around("").draft)}`,
      tools: [],
      schemas: [{ name, at: "" }, ...schemas],
      findings: [],
    },
    () => library,
  );
}
