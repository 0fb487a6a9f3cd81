// A string in a project file may name an environment variable as `${env:NAME}`, and a captured value as `${call:NAME}`.

import { stringifyJson, tryParseJson } from "../json/text.ts";
import { isNumber, isObject, type Json, mapValues } from "../json/value.ts";
import { Problem } from "../problem.ts";
import { MASK } from "../secrets/mask.ts";
import { mapStrings } from "../secrets/strings.ts";

/** By the name of the variable. */
export type Values = Record<string, string>;

/** Each gives nothing for a name that has no value. */
export type LookUp = { env(name: string): string | undefined; call?(name: string): Json | undefined };

/** With a second dollar sign before it, it is plain text. */
const REFERENCE = /\$(\$?)\{(env|call):(\w+)(:number)?\}/g;
const WHOLE = /^\$\{(env|call):(\w+)(:number)?\}$/;

export const referenceTo = (name: string, isNumeric = false): string => `\${env:${name}${isNumeric ? ":number" : ""}}`;

export const escapeReferences = (text: string): string => text.replace(/\$\{(env|call):\w+(:number)?\}/g, "$$$&");

export const unescapeReferences = (text: string): string =>
  text.replace(REFERENCE, (reference, escaped) => (escaped ? reference.slice(1) : reference));

/** The text with its references taken out, or each replaced. */
export const withoutReferences = (text: string, standIn = ""): string =>
  text.replace(REFERENCE, (reference, escaped) => (escaped ? reference : standIn));

function resolve(lookUp: LookUp, kind: string, name: string, numeric?: string): Json {
  const value = kind === "env" ? lookUp.env(name) : lookUp.call?.(name);
  if (value === undefined && kind === "env") throw new Problem(`The environment variable ${name} is not set.`);
  if (value === undefined) throw new Problem(`No earlier call has captured ${name}.`);
  const number = numeric && typeof value === "string" ? tryParseJson(value) : value;
  if (numeric && !isNumber(number)) throw new Problem(`The value of ${name} must be a number.`);
  return number as Json;
}

const expandText = (text: string, lookUp: LookUp): string =>
  text.replace(REFERENCE, (reference, escaped: string, kind: string, name: string, numeric?: string) => {
    const value = escaped ? reference.slice(1) : resolve(lookUp, kind, name, numeric);
    return typeof value === "string" ? value : stringifyJson(value);
  });

/** Strings stay strings. Throws a `Problem` that names a reference with no value. */
export const expandVariables = <T>(data: T, lookUp: LookUp): T => mapStrings(data, (text) => expandText(text, lookUp));

/** For arguments: a string that is one reference and nothing else becomes the value, with its type. */
export function expandValue(value: Json, lookUp: LookUp, expand = expandString): Json {
  if (typeof value === "string") return expand(value, lookUp);
  if (Array.isArray(value)) return value.map((item) => expandValue(item, lookUp, expand));
  return isObject(value) ? mapValues(value, (field) => expandValue(field, lookUp, expand)) : value;
}

function expandString(text: string, lookUp: LookUp): Json {
  const [, kind, name = "", numeric] = WHOLE.exec(text) ?? [];
  return kind ? resolve(lookUp, kind, name, numeric) : expandText(text, lookUp);
}

const orMask =
  <T>(expand: (text: string, lookUp: LookUp) => T) =>
  (text: string, lookUp: LookUp) => {
    try {
      return expand(text, lookUp);
    } catch {
      return MASK;
    }
  };

/** As `expandValue`, but a string that cannot be expanded becomes a mask, which is never sent. */
export const expandKnownValue = (value: Json, lookUp: LookUp): Json => expandValue(value, lookUp, orMask(expandString));

export const expandKnown = <T>(data: T, lookUp: LookUp): T =>
  mapStrings(data, (text) => orMask(expandText)(text, lookUp));

function namesIn(data: unknown, wanted: string): string[] {
  const names = new Set<string>();
  mapStrings(data, (text) => {
    for (const [, escaped, kind, name = ""] of text.matchAll(REFERENCE))
      if (!escaped && kind === wanted) names.add(name);
    return text;
  });
  return [...names];
}

export const variablesIn = (data: unknown): string[] => namesIn(data, "env");
export const capturesIn = (data: unknown): string[] => namesIn(data, "call");
