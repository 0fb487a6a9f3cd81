import { childOf, childPointer } from "../json/pointer.ts";
import { isObject, type Json } from "../json/value.ts";

/** One step from a value into its child: a key, a tuple's index, each item of an array, or each undeclared key. */
export type FieldStep = string | number | { each: "item" } | { each: "key"; except: string[] };

/** Where the values that a schema row describes stand in a reply. */
export type FieldPath = FieldStep[];

const IDENTIFIER = /^[A-Za-z_]\w*$/;

/** Selects every value of the field: `.results[].context`. */
export function jqPath(path: FieldPath): string {
  const text = path.map(jqStep).join("");
  return text.startsWith(".") ? text : `.${text}`;
}

function jqStep(step: FieldStep): string {
  if (typeof step === "object") return "[]";
  return typeof step === "string" && IDENTIFIER.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
}

/** A JSON Pointer to the field in the first item of each array. A map's key is written `{key}`. */
export const samplePointer = (path: FieldPath): string =>
  childPointer("", ...path.map((step) => (typeof step !== "object" ? step : step.each === "item" ? 0 : "{key}")));

/** Whether the keys of a data pointer name one of the field's values. */
export const isOnPath = (path: FieldPath, keys: string[]): boolean =>
  path.length === keys.length && path.every((step, index) => stepTakes(step, keys[index] as string));

export function stepTakes(step: FieldStep, key: string): boolean {
  if (typeof step !== "object") return String(step) === key;
  return step.each === "item" ? /^\d+$/.test(key) : !step.except.includes(key);
}

/** The pointer of the field's first value in a reply, or `undefined` when the reply has none. */
export function firstPointer(value: Json | undefined, path: FieldPath, depth = 0): string | undefined {
  if (value === undefined) return undefined;
  const step = path[depth];
  if (step === undefined) return "";
  for (const key of keysFor(value, step)) {
    const rest = firstPointer(childOf(value, String(key)), path, depth + 1);
    if (rest !== undefined) return childPointer("", key) + rest;
  }
  return undefined;
}

function keysFor(value: Json, step: FieldStep): Iterable<string | number> {
  if (typeof step !== "object") return [step];
  if (step.each === "item") return Array.isArray(value) ? value.keys() : [];
  return isObject(value) ? Object.keys(value).filter((key) => stepTakes(step, key)) : [];
}
