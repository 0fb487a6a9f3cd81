import { canonicalJson } from "../../json/equal.ts";
import type { Json } from "../../json/value.ts";
import { ANNOTATIONS, PROSE } from "../../schema/annotations.ts";
import type { Schema, SchemaObject, SchemaView } from "../../schema/model.ts";
import { referenceName } from "../../schema/walk.ts";

/** One schema object, with the view that resolves its references. There is one part for each object. */
export type Part = {
  id: number;
  schema: SchemaObject;
  view: SchemaView /** Known once a reference has led to it. */;
  name?: string;
};

const COMBINATORS = ["$ref", "allOf", "anyOf", "oneOf"];
const NOT_LOCAL = new Set([...ANNOTATIONS, ...COMBINATORS]);

const ANYTHING: SchemaObject = {};
const NOTHING: SchemaObject = { enum: [] };
const NO_VIEW: SchemaView = { root: true, definition: () => true };

const parts = new WeakMap<SchemaObject, Part>();
let count = 0;

export function partOf(written: Schema, view: SchemaView = NO_VIEW): Part {
  const schema = typeof written === "boolean" ? (written ? ANYTHING : NOTHING) : written;
  const known = parts.get(schema);
  if (known) return known;
  const part: Part = { id: ++count, schema, view: schema === written ? view : NO_VIEW };
  parts.set(schema, part);
  return part;
}

export function targetOf({ schema, view }: Pick<Part, "schema" | "view">): Part | undefined {
  if (schema.$ref === undefined) return undefined;
  const name = referenceName(schema.$ref);
  const target = partOf(view.definition(name), view);
  if (target.view !== NO_VIEW) target.name ??= name;
  return target;
}

/** Whether it says anything by itself, apart from the schemas that it combines. */
export function constrains({ schema }: Part): boolean {
  for (const keyword in schema) if (!NOT_LOCAL.has(keyword)) return true;
  return false;
}

/** Follows references that add nothing, so that every use of a definition is compared once. */
export function skipReferences(start: Part): Part {
  const seen = new Set<Part>();
  let part = start;
  while (!seen.has(part) && Object.keys(part.schema).every((keyword) => keyword === "$ref" || PROSE.has(keyword))) {
    seen.add(part);
    part = targetOf(part) ?? part;
  }
  return part;
}

export const annotationOf = <Key extends keyof SchemaObject>(roots: Part[], key: Key): SchemaObject[Key] | undefined =>
  holderOf(roots, key)?.schema[key];

/** The nearest part that has an annotation, looking through references and `allOf`. */
export function holderOf(roots: Part[], key: keyof SchemaObject): Part | undefined {
  const reached = new Set(roots);
  for (const part of reached) {
    if (part.schema[key] !== undefined) return part;
    const target = targetOf(part);
    if (target) reached.add(target);
    for (const child of part.schema.allOf ?? []) reached.add(partOf(child, part.view));
  }
  return undefined;
}

/** Parts for schemas that the comparison makes up, which hold no references. Equal ones are the same part. */
export class MadeParts {
  readonly #byText = new Map<string, Part>();
  readonly #all = new Set<Part>();

  get(schema: SchemaObject): Part {
    const text = canonicalJson(schema as Json);
    const part = this.#byText.get(text) ?? partOf(schema);
    this.#byText.set(text, part);
    this.#all.add(part);
    return part;
  }

  has(part: Part): boolean {
    return this.#all.has(part);
  }
}
