import { compile, type JSONSchema } from "json-schema-to-typescript";
import { stringifyJson } from "../json/text.ts";
import { messageOf, Problem } from "../problem.ts";
import { PROSE } from "../schema/annotations.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { exportable } from "../schema/standalone.ts";
import { mapSubschemas, referenceName, referenceTo } from "../schema/walk.ts";
import { GLOBALS, typeName } from "./identifiers.ts";
import { Pool } from "./pool.ts";
import { resolvedRoot } from "./references.ts";

/** The generator names a type after any title, so titles become comments and only the pool gives names. */
function prepared(schema: Schema): Schema {
  if (typeof schema === "boolean") return schema;
  const { title, examples: _, ...rest } = mapSubschemas(schema, prepared);
  const description = rest.description ?? title;
  return description === undefined ? rest : { ...rest, description };
}

/** The generator follows references by recursion, so a longer chain of definitions could overflow a worker's stack. */
const MOST_FOLLOWED = 60;

/**
 * Gives each field and item its type's name as text, which is not followed; it then lacks that type's comment.
 * `inside` is false where the generator may have to merge the target with its neighbours.
 */
function withNames(schema: Schema, inside = false): Schema {
  if (typeof schema === "boolean") return schema;
  const copy = mapSubschemas(schema, (child, [keyword]) =>
    keyword === "anyOf" || keyword === "oneOf"
      ? withNames(child, inside)
      : withNames(child, keyword === "properties" || keyword === "items" || keyword === "additionalProperties"),
  );
  const { $ref, ...rest } = copy;
  if (!inside || $ref === undefined || $ref === "#" || !Object.keys(rest).every((key) => PROSE.has(key))) return copy;
  return { ...rest, tsType: referenceName($ref) } as SchemaObject;
}

/** Declares `root` and each definition under its name. The references must all lead to `definitions`. */
export async function declarations(name: string, root: Schema, definitions: [string, Schema][]): Promise<string> {
  const named = (title: string, schema: Schema) => {
    const body = exportable(definitions.length > MOST_FOLLOWED ? withNames(prepared(schema)) : prepared(schema));
    return { ...(body === false ? { not: {} } : body === true ? {} : (body as SchemaObject)), title };
  };
  const $defs = Object.fromEntries(definitions.map(([title, schema]) => [title, named(title, schema)]));
  // Through text, so that a number that a double cannot hold becomes the one that TypeScript would read.
  const document: JSONSchema = JSON.parse(stringifyJson({ ...named(name, root), $defs }));
  try {
    const code = await compile(document, name, {
      // An index signature on every object would let a misspelled field compile.
      additionalProperties: false,
      bannerComment: "",
      // Plain interfaces are not assignable to the SDK's `Record<string, unknown>`.
      declarationStyle: "type",
      ignoreMinAndMaxItems: true,
      unreachableDefinitions: true,
      $refOptions: { resolve: { external: false }, dereference: { maxDepth: Number.MAX_SAFE_INTEGER } },
      style: { bracketSpacing: true },
    });
    // A blank line between declarations.
    return (code + aliasesMissingFrom(code, name, definitions)).replace(/;\n(?=\/\*\*|export )/g, ";\n\n");
  } catch (error) {
    throw new Problem(`The types could not be generated: ${messageOf(error)}`);
  }
}

/** The generator drops a definition that only refers to another, such as a tool's output that is a named schema. */
function aliasesMissingFrom(code: string, rootName: string, definitions: [string, Schema][]): string {
  const declared = new Set(code.match(/(?<=^export type )\w+/gm));
  const aliases = definitions.map(([name, schema]) => {
    if (declared.has(name) || typeof schema === "boolean" || schema.$ref === undefined) return "";
    return `export type ${name} = ${schema.$ref === "#" ? rootName : referenceName(schema.$ref)};\n`;
  });
  return aliases.join("");
}

/** One schema and all that it reaches. */
export function typeScriptOf(view: SchemaView, name: string): Promise<string> {
  const pool = new Pool(typeName, GLOBALS);
  const rootName = pool.define(name, view, resolvedRoot(view));
  const [[, root = true] = [], ...definitions] = pool.drain();
  return declarations(
    rootName,
    pointedAtRoot(root, rootName),
    definitions.map(([key, schema]) => [key, pointedAtRoot(schema, rootName)]),
  );
}

function pointedAtRoot(schema: Schema, name: string): Schema {
  if (typeof schema === "boolean") return schema;
  const copy = mapSubschemas(schema, (child) => pointedAtRoot(child, name));
  return copy.$ref === referenceTo(name) ? { ...copy, $ref: "#" } : copy;
}
