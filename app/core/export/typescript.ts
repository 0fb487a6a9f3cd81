import type { SchemaView } from "../schema/model.ts";
import { GLOBALS, typeName } from "./identifiers.ts";
import { type Entry, Pool } from "./pool.ts";
import { postOrder, referencesInPlace, resolvedRoot } from "./references.ts";
import { documentation, typeText } from "./type-text.ts";

/** `about` is its comment if the schema has no description. */
export type Declaration = Entry & { about?: string };

/** The text of each declaration. The pool must have reached all that they refer to. */
export function declarations(pool: Pool, declared: Declaration[]): string[] {
  const byName = new Map(declared.map((each) => [each.name, each]));
  const targetsOf = (name: string) => {
    const { view, schema } = byName.get(name) as Declaration;
    return referencesInPlace(schema).map((reference) => pool.target(view, reference));
  };
  const ranks = new Map(postOrder(byName.keys(), targetsOf).order.map((name, rank) => [name, rank]));

  return declared.map(({ name, view, schema, about }) => {
    const nameOf = (reference: string, inPlace: boolean) => {
      const target = pool.target(view, reference);
      // TypeScript refuses a type that leads back to itself without passing a field or an item.
      return inPlace && (ranks.get(target) ?? 0) >= (ranks.get(name) ?? 0) ? "unknown" : target;
    };
    const type = typeText(schema, { nameOf, indent: "", inPlace: true });
    // Not an interface, which would not be assignable to the MCP SDK's `Record<string, unknown>`.
    return `${documentation(schema, "", about)}export type ${name} = ${type};\n`;
  });
}

/** One schema and all that it reaches. */
export function typeScriptOf(view: SchemaView, name: string): string {
  const pool = new Pool(typeName, GLOBALS);
  pool.define(name, view, resolvedRoot(view));
  return declarations(pool, pool.reachAll()).join("\n");
}
