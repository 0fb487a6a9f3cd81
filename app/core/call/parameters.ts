import { stringifyJson } from "../json/text.ts";
import { isObject, type Json, type JsonObject, own } from "../json/value.ts";
import type { HttpTool, Parameter } from "../model.ts";
import { Problem } from "../problem.ts";
import { isJsonType } from "../text/media-type.ts";
import { quote } from "../text/phrases.ts";
import { formText } from "./body.ts";
import { percentEncode } from "./encode.ts";
import type { Pair } from "./model.ts";
import { encoderFor, joinPairs, pairsOf, verbatim, wordOf } from "./styles.ts";
import { textOf, withoutNulls } from "./values.ts";

/** The parts of a request that parameters and credentials add to. `query` and `cookies` are encoded. */
export type Fields = { query: string[]; headers: Pair[]; cookies: string[] };

const PLACEHOLDER = /\{([^{}]+)\}/g;

/** A parameter with `content` is first written in its media type, and then sent as one string. */
const contentOf = ({ mediaType }: Parameter, value: Json): Json =>
  !mediaType ? withoutNulls(value) : isJsonType(mediaType) ? stringifyJson(value) : textOf(value);

/** The names in the path template, which a careless description may not declare as parameters. */
export const placeholdersOf = (tool: HttpTool): string[] =>
  Array.from(tool.path.matchAll(PLACEHOLDER), (match) => match[1] as string);

/** The encoded path, which starts with a slash so that no description can make it part of the host. */
export function pathOf(tool: HttpTool, args: JsonObject): string {
  // Some descriptions tell operations on one path apart by a fragment.
  const [template = ""] = tool.path.split("#");
  const path = template
    .split(PLACEHOLDER)
    .map((piece, index) => (index % 2 === 0 ? percentEncode(piece, true) : pathWord(tool, piece, args)))
    .join("");
  return path.startsWith("/") ? path : `/${path}`;
}

function pathWord(tool: HttpTool, name: string, args: JsonObject): string {
  const declared = tool.parameters.find((each) => each.in === "path" && each.name === name);
  const parameter = declared ?? { key: name, name, in: "path", required: true, style: "simple", explode: false };
  const value = own(args, parameter.key);
  const needs = `The path ${tool.path} needs the argument ${quote(parameter.key)}`;
  if (value === undefined || value === null) throw new Problem(`${needs}.`);
  const word = wordOf(name, contentOf(parameter, value), parameter, encoderFor(parameter));
  if (word === "") throw new Problem(`${needs}. Left empty, the call would go to another resource.`);
  // As they stand, `.` and `..` would name another resource.
  return /^\.\.?$/.test(word) && parameter.style !== "label" ? word.replaceAll(".", "%2E") : word;
}

export function fieldsOf(tool: HttpTool, args: JsonObject): Fields {
  const fields: Fields = { query: [], headers: [], cookies: [] };
  for (const parameter of tool.parameters) {
    const given = own(args, parameter.key);
    if (given === undefined || given === null) continue;
    const { name } = parameter;
    const value = contentOf(parameter, given);
    const encode = parameter.style === "cookie" ? verbatim : encoderFor(parameter);
    if (parameter.in === "header") fields.headers.push([name, wordOf(name, value, parameter, verbatim)]);
    if (parameter.in === "query") fields.query.push(joinPairs(pairsOf(name, value, parameter, encode), "&"));
    if (parameter.in === "cookie") fields.cookies.push(joinPairs(pairsOf(name, value, parameter, encode), "; "));
    if (parameter.in === "querystring") fields.query.push(wholeQuery(parameter, given));
  }
  return fields;
}

function wholeQuery(parameter: Parameter, value: Json): string {
  const isForm = /x-www-form-urlencoded/i.test(parameter.mediaType ?? "");
  if (isForm && isObject(value)) return formText(value);
  return percentEncode(textOf(contentOf(parameter, value)), isForm);
}
