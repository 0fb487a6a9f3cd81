/** A number that a double cannot hold, kept digit for digit. It has no enumerable fields. */
export class ExactNumber {
  readonly #digits: string;

  constructor(digits: string) {
    this.#digits = digits;
  }

  toString(): string {
    return this.#digits;
  }

  /** Only `stringifyJson` keeps the digits; anything else gets the nearest double. */
  toJSON(): number {
    return Number(this.#digits);
  }
}

export type Json = null | boolean | number | string | ExactNumber | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };
export type JsonType = "null" | "boolean" | "number" | "string" | "array" | "object";

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);

export const isNumber = (value: unknown): value is number | ExactNumber =>
  typeof value === "number" || value instanceof ExactNumber;

export function typeOf(value: Json): JsonType {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return value instanceof ExactNumber ? "number" : (typeof value as JsonType);
}

/** The indexes of a list, or the keys of an object. */
export const keysOf = (value: Json): (string | number)[] =>
  Array.isArray(value) ? value.map((_, index) => index) : isObject(value) ? Object.keys(value) : [];

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const asArray = (value: unknown): Json[] => (Array.isArray(value) ? value : []);
export const asText = (value: unknown): string | undefined =>
  typeof value === "string" ? value : isNumber(value) ? String(value) : undefined;
/** A value where a word is expected. Unlike `String`, it is safe on an object with a field named `toString`. */
export const wordOf = (value: Json | undefined): string =>
  isObject(value) || Array.isArray(value) ? "" : String(value);

/** Reads a key that came from outside, so that `constructor` or `__proto__` never finds an inherited value. */
export const own = <T>(object: Record<string, T> | undefined, key: string): T | undefined =>
  object && Object.hasOwn(object, key) ? object[key] : undefined;

/** Writes a key that came from outside; plain assignment would lose `__proto__`. */
export function setOwn<T>(object: Record<string, T>, key: string, value: T): void {
  if (key === "__proto__") {
    Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  } else object[key] = value;
}

export function mapValues<T, U>(object: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> {
  const result: Record<string, U> = {};
  for (const key of Object.keys(object)) setOwn(result, key, change(object[key] as T, key));
  return result;
}
