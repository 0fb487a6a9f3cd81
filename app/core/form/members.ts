// What stands inside an object or a list.

import { cached } from "../cached.ts";
import { schemasForChild, schemasForOtherKeys } from "../schema/children.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import type { Control } from "./control.ts";

export type Member = { key: string; schema: Schema; required: boolean };

/** An object's declared fields: required ones first, and those that nobody should send last. */
export function membersOf(view: SchemaView, control: Control): Member[] {
  const { schema, rest } = control;
  const always = [schema, ...rest.map((part) => shapeOf(view, part).schema)];
  const sometimes = always
    .flatMap((part) => [part.then, part.else, ...Object.values(part.dependentSchemas ?? {})])
    .flatMap((part) => (part === undefined ? [] : [shapeOf(view, part).schema]));
  const required = new Set(always.flatMap((part) => part.required ?? []));
  const fields = new Map<string, Schema>();
  for (const part of [...always, ...sometimes]) {
    for (const [key, field] of Object.entries(part.properties ?? {})) if (!fields.has(key)) fields.set(key, field);
  }
  for (const key of required) if (!fields.has(key)) fields.set(key, entrySchema(control));
  return [...fields]
    .filter(([, field]) => field !== false)
    .map(([key, field]) => ({ key, schema: field, required: required.has(key) }))
    .sort((a, b) => rank(a) - rank(b));
}

const rank = ({ required, schema }: Member) =>
  required ? 0 : typeof schema === "object" && (schema.readOnly || schema.deprecated) ? 2 : 1;

const entrySchemas = (schema: SchemaObject): Schema[] => schemasForOtherKeys(schema).filter((each) => each !== false);

/** Whether the schema invites keys of the user's own. A plain record merely does not forbid them. */
export function takesEntries({ schema }: Control): boolean {
  if (entrySchemas(schema).length > 0) return true;
  const closed = (schema.additionalProperties ?? schema.unevaluatedProperties) === false;
  return !closed && Object.keys(schema.properties ?? {}).length === 0;
}

const entryUnions = new WeakMap<SchemaObject, Schema>();

/** For a key that is not declared. A server's patterns are never run here, so each of their schemas is offered. */
export function entrySchema({ schema }: Control): Schema {
  const choices = entrySchemas(schema);
  return choices.length < 2 ? (choices[0] ?? true) : cached(entryUnions, schema, () => ({ anyOf: choices }));
}

/** `false` past the end of a closed tuple. */
export const itemSchema = ({ schema }: Control, index: number): Schema => schemasForChild([schema], index)[0] ?? true;
