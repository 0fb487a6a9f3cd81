// Fixes, in the words of the user's file and of the server's language.
import { isObject, type Json, type JsonObject, own, wordOf } from "../../json/value.ts";
import type { Schema } from "../../schema/model.ts";
import { bareName } from "../../text/nearest.ts";
import { quote } from "../../text/phrases.ts";
import type { Language, Setting } from "../model.ts";

type ByLanguage = Partial<Record<Language, string>> & { unknown?: string; other?: string };

/** `unknown` is for a server whose language is not known. `other` is for the rest, and for that one too. */
export const inLanguage = ({ language }: Setting, words: ByLanguage): string =>
  words[language ?? "unknown"] ?? words.other ?? "";

export const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" ");

/** How to let a field be null, as the end of a sentence. */
export function allowNull({ notation, language }: Setting, field: Schema): string {
  const isReference = typeof field === "object" && (field.$ref !== undefined || field.allOf !== undefined);
  if (notation === "swagger")
    return isReference ? 'put its $ref in an allOf, with "x-nullable": true beside that' : 'add "x-nullable": true';
  if (notation === "openapi-3.0")
    return isReference ? 'put its $ref in an allOf, with "nullable": true beside that' : 'add "nullable": true';
  if (language === "python") return 'allow null: add "| None" to its annotation';
  if (language === "javascript") return "allow null, as with Zod's .nullable()";
  return isReference
    ? 'allow null: write anyOf, with the $ref and {"type": "null"}'
    : 'allow null: add "null" to its type';
}

export const isZero = (value: Json): boolean =>
  value === false || value === 0 || value === "" || (Array.isArray(value) && value.length === 0);

/** The key that makes an object look like the report of a failure. `isAlone`: it has nothing that a success has. */
export function failureKeyOf(object: JsonObject, strays: string[], isAlone: boolean): string | undefined {
  const isFilled = (key: string) => {
    const value = own(object, key) ?? false;
    return !isZero(value) && !(isObject(value) && Object.keys(value).length === 0);
  };
  const isWords = (key: string) => /^(message|msg|detail|title)$/i.test(key);
  const reports = (key: string) =>
    (/^(errors?|exception|error(message|code|description))$/.test(bareName(key)) && (isAlone || isFilled(key))) ||
    (/^(success|ok)$/.test(key) && object[key] === false) ||
    (/^(status|statuscode|code)$/.test(bareName(key)) &&
      /^[45]\d\d$/.test(wordOf(object[key])) &&
      strays.some(isWords)) ||
    (key === "detail" && Object.keys(object).length === 1);
  return strays.find(reports);
}

const MARKS = {
  mcp: 'Set "isError": true in the result.',
  http: "Send it with an error status.",
  mtp: "Exit with a code other than 0.",
};

export const failureHint = (key: string, { kind }: Setting): string =>
  sentences(`The reply has ${quote(key)}, so it looks like a failure sent as a success.`, kind && MARKS[kind]);

function caseOf(name: string): string {
  if (/[^_]_/.test(name)) return "snake_case";
  if (name.includes("-")) return "kebab-case";
  return /^[A-Z]/.test(name) ? "PascalCase" : "camelCase";
}

/** As `isActive` is of `active`. */
export const isFlagOf = (flag: string, name: string): boolean =>
  /^is[A-Z]/.test(flag) && bareName(flag.slice(2)) === bareName(name);

export function namingHint(sent: string, declared: string, setting: Setting): string {
  if (isFlagOf(sent, declared) || isFlagOf(declared, sent))
    return sentences(
      `The reply has ${quote(sent)} where the schema has ${quote(declared)}.`,
      inLanguage(setting, {
        java: 'Jackson drops the "is" of a boolean\'s getter: name it with @JsonProperty.',
        unknown: 'Jackson drops the "is" of a boolean\'s getter. Rename one of them.',
        other: "Rename one of them.",
      }),
    );
  if (bareName(sent) !== bareName(declared))
    return `The reply has ${quote(sent)}, which looks like a misspelling of ${quote(declared)}. Rename one of them.`;
  const pair = `The reply has ${quote(sent)} where the schema has ${quote(declared)}`;
  const [from, to] = [caseOf(sent), caseOf(declared)];
  if (sent.toLowerCase() === declared.toLowerCase() && from === to) return `${pair}. Names are case-sensitive.`;
  if (from === to) return `${pair}. Rename one of them.`;
  const isPascal = from === "PascalCase";
  const fix = inLanguage(setting, {
    python: "Give Pydantic the same by_alias for the schema and for the value.",
    go: isPascal ? "Give the field a json tag." : "Correct the field's json tag, or protojson's UseProtoNames.",
    dotnet: "Set the same naming policy for the schema and for the serializer.",
    java: "Set Jackson's naming strategy, or name the field with @JsonProperty.",
    unknown: isPascal
      ? "In Go, give the field a json tag; in .NET, set a naming policy."
      : "Use the same naming option on both sides (protobuf's proto names, Pydantic's by_alias, serde's rename_all).",
    other: "Rename one of them.",
  });
  return `${pair}: ${from} against ${to}. ${fix}`;
}
