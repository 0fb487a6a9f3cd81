// The one answer to "is this a secret?", from a value's name, schema and shape.
import { isNumber, type Json, own } from "../json/value.ts";
import type { SchemaObject } from "../schema/model.ts";
import { Grade, gradeOf, higher, type NamePlace } from "./grade.ts";
import { isDate, isPath, isSwitch, isUrl, looksGenerated } from "./looks.ts";
import { findShapes } from "./shapes.ts";

/** The user's own word on the fields of one source, by their names. It overrules every other rule. */
export type Marks = Record<string, "secret" | "plain">;

export type Named = { name: string; place?: NamePlace; schemas?: SchemaObject[]; marks?: Marks };

/** A shorter number counts something, whatever its name. */
const SHORTEST_NUMBER = 4;

export const markOf = (marks: Marks | undefined, name: string) =>
  marks && (own(marks, name) ?? own(marks, name.replace(/^-+/, "")));

/** `around` is the grade of the object that holds the field. */
export function gradeOfField({ name, place, schemas = [], marks }: Named, around: Grade = Grade.none): Grade {
  const mark = markOf(marks, name);
  if (mark) return mark === "secret" ? Grade.secret : Grade.label;
  const named = gradeOf(name, place);
  if (schemas.some(({ format }) => format === "password")) return higher(named, Grade.text);
  if (named === Grade.label || named >= Grade.text) return named;
  if (schemas.some((schema) => schema.enum || "const" in schema || schema.format === "uuid")) return Grade.none;
  if (around >= Grade.freeText || schemas.some(({ writeOnly }) => writeOnly)) return Grade.freeText;
  return higher(named, around);
}

/** Whether a string, or the digits of a number, is a secret in a field of this grade. */
export function isSecretAt(grade: Grade, text: string, isNumeric = false): boolean {
  if (grade <= Grade.none || text === "") return false;
  if (isNumeric) return grade === Grade.secret && text.length >= SHORTEST_NUMBER;
  if (grade === Grade.likely) return looksGenerated(text);
  return grade > Grade.freeText || !(isDate(text) || isUrl(text) || isPath(text) || isSwitch(text));
}

export function isSecret({ value, ...field }: Named & { value: Json | undefined }): boolean {
  if (typeof value !== "string" && !isNumber(value)) return false;
  const mark = markOf(field.marks, field.name);
  if (mark) return mark === "secret" && value !== "";
  const text = String(value);
  return isSecretAt(gradeOfField(field), text, isNumber(value)) || findShapes(text).length > 0;
}

/** Whether any text under this name is a secret. */
export const isSecretName = (name: string, place?: NamePlace, marks?: Marks): boolean =>
  gradeOfField({ name, place, marks }) >= Grade.freeText;
