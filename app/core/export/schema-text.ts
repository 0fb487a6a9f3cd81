import { memo } from "../cached.ts";
import { stringifyJson } from "../json/text.ts";
import { asObject } from "../json/value.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { exportable } from "../schema/standalone.ts";
import { referenceName } from "../schema/walk.ts";
import { referencesIn, resolvedRoot } from "./references.ts";

const indented = (schema: Schema, rewrite?: (reference: string) => string) =>
  stringifyJson(exportable(schema, rewrite), 2).replaceAll("\n", "\n    ");
const cachedText = memo((schema: SchemaObject) => indented(schema));

/**
 * A standalone schema as the text of a file. A definition is printed once for all the files that hold it, which for
 * Stripe is several hundred.
 */
export function schemaText(view: SchemaView): string {
  const root = resolvedRoot(view);
  const names = new Set(referencesIn(root));
  for (const name of names) for (const inner of referencesIn(view.definition(name))) names.add(inner);
  const rootNames = new Set([...names].filter((name) => view.definition(name) === root));
  const rewrite = (reference: string) => (rootNames.has(referenceName(reference)) ? "#" : reference);

  const body = root === false ? { not: {} } : asObject(exportable(root, rewrite));
  const head = stringifyJson({ $schema: "https://json-schema.org/draft/2020-12/schema", ...body }, 2);
  const definitions = [...names]
    .filter((name) => !rootNames.has(name))
    .sort()
    .map((name) => {
      const schema = view.definition(name);
      const shared = typeof schema === "object" && !referencesIn(schema).some((inner) => rootNames.has(inner));
      return `    ${stringifyJson(name)}: ${shared ? cachedText(schema) : indented(schema, rewrite)}`;
    });
  if (definitions.length === 0) return `${head}\n`;
  return `${head.slice(0, -"\n}".length)},\n  "$defs": {\n${definitions.join(",\n")}\n  }\n}\n`;
}
