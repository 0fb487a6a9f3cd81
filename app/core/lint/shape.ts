// The shape of a tool's definition, for whoever reads it. Unlike a schema, holding a value to it needs no eval.
import { childOf, childPointer } from "../json/pointer.ts";
import { asArray, asObject, isObject, type Json } from "../json/value.ts";
import { preview } from "../text/phrases.ts";

export type Shape = {
  expected: string;
  fits(value: Json): boolean;
  members?: Record<string, Field>;
  /** For each item of a list, or each member of an object. */
  each?: Shape;
};

/** A field is part of the revisions from `since`, and before `until`. */
export type Field = Shape & { required?: boolean; since?: string; until?: string };

export const TEXT: Shape = { expected: "a string", fits: (value) => typeof value === "string" };
export const FLAG: Shape = { expected: "true or false", fits: (value) => typeof value === "boolean" };
export const object = (members?: Record<string, Field>): Shape => ({ expected: "an object", fits: isObject, members });
export const list = (each: Shape): Shape => ({ expected: "a list", fits: Array.isArray, each });
export const oneOf = (...words: string[]): Shape => ({
  expected: `one of ${words.map((word) => `"${word}"`).join(", ")}`,
  fits: (value) => words.some((word) => word === value),
});

/** `fields` lead from the tool to the misfit. If the last one is `missing`, `value` is the object that lacks it. */
export type Misfit = { pointer: string; message: string; value: Json; fields: Field[]; missing?: string };

/** With `nullIsUnset`, an optional field may be null. */
export function misfitsOf(tool: Json, shape: Shape, nullIsUnset = false): Misfit[] {
  function visit(value: Json, fields: Field[], name: string, pointer: string): Misfit[] {
    const { expected, fits, each, members = {} } = fields.at(-1) ?? shape;
    if (!fits(value))
      return [{ pointer, message: `${name || "A tool"} must be ${expected}, not ${preview(value)}.`, value, fields }];
    const inside = (child: Json, key: string | number, field: Field) => {
      const step = typeof key === "number" ? `[${key}]` : name ? `.${key}` : key;
      return visit(child, [...fields, field], name + step, childPointer(pointer, key));
    };
    if (each) {
      const entries = [...asArray(value).entries(), ...Object.entries(asObject(value))];
      return entries.flatMap(([key, child]) => inside(child, key, each));
    }
    return Object.entries(members).flatMap(([key, field]) => {
      const child = childOf(value, key);
      if (!field.required && (child === undefined || (child === null && nullIsUnset))) return [];
      if (child !== undefined) return inside(child, key, field);
      const message = `${name || "This tool"} has no ${key}.`;
      return { pointer, message, value, fields: [...fields, field], missing: key };
    });
  }
  return visit(tool, [], "", "");
}
