// What a tool needs before it can be called, and what it lets a caller vary.
import { inputView } from "../call/prepare.ts";
import { tryParseJson } from "../json/text.ts";
import { isNumber, isObject, type Json, type JsonObject, own, setOwn } from "../json/value.ts";
import type { Tool } from "../model.ts";
import { listedValues } from "../schema/branches.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { typesOf } from "../schema/walk.ts";
import type { Source } from "../sources/source.ts";
import { nounsOf, plainName, splitName, wordsOf } from "./words.ts";

export type Input = {
  name: string;
  /** From the arguments down to it. Only a required object is looked into. */
  path: string[];
  required: boolean;
  view: SchemaView;
  written: Schema;
  /** Of one item, where it takes a list. */
  schema: SchemaObject;
  isList: boolean;
  listed?: Json[];
  /** Its name without separators. */
  plain: string;
  /** What it identifies, by its own name, then by its place in the route or by the tool's name. */
  nouns: string[];
  /** What the tool is about, where no route says what the input is. */
  subjects: string[];
  idWord?: string;
  /** A name such as `id`, which says nothing of what it identifies. */
  isBare: boolean;
  /** The route up to a path parameter, which is where its values would be listed. */
  collection?: string;
  /** Equal for inputs of different tools that take the same values. */
  slot: string;
};

const DEEPEST = 3;

/** A route without its parameters' names, which differ between operations. */
export const routeShape = (path: string): string => path.replace(/\{[^}]*\}/g, "{}").replace(/\/$/, "");

/** What the last telling segment of a route names. */
export function routeNouns(path: string): string[] {
  const literals = path.split("/").filter((segment) => segment && !segment.includes("{"));
  const last = literals.findLast((segment) => !/^(search|list|all|latest|-)(\.\w+)?$/i.test(segment));
  return nounsOf(wordsOf((last ?? "").replace(/\.\w+$/, "")));
}

/** `list_books_by_author` is about books. */
export function toolNouns(tool: Tool): string[] {
  if (tool.kind === "http") return routeNouns(tool.path);
  const words = wordsOf(tool.id);
  const end = words.findIndex((word, index) => index > 0 && /^(by|for|of|in|on|from|with)$/.test(word));
  return nounsOf(end < 0 ? words : words.slice(0, end));
}

function inputOf(tool: Tool, view: SchemaView, path: string[], written: Schema, required: boolean): Input {
  const parameter =
    tool.kind === "http" && path.length === 1 ? tool.parameters.find(({ key }) => key === path[0]) : undefined;
  const name = parameter?.name ?? (path.at(-1) as string);
  const outer = shapeOf(view, written).schema;
  const isList = typesOf(outer)?.includes("array") ?? false;
  const item = isList ? (outer.items ?? true) : written;
  const { words, idWord } = splitName(name);
  const at = tool.kind === "http" && parameter?.in === "path" ? tool.path.indexOf(`{${name}}`) : -1;
  const collection = tool.kind === "http" && at >= 0 ? routeShape(tool.path.slice(0, at)) : undefined;
  const isBare = words.length === 0;
  // A parameter that follows another, as in /repos/{owner}/{repo}, still belongs to the last word before it.
  const around = collection === undefined ? (isBare ? toolNouns(tool) : []) : routeNouns(collection);
  const nouns = [...new Set([...nounsOf(words), ...around])];
  const plain = plainName(name);
  return {
    ...{ name, path, required, view, written, isList, plain, nouns, idWord, isBare, collection },
    schema: { description: outer.description, ...shapeOf(view, item).schema },
    listed: listedValues(view, item),
    subjects: collection === undefined && !isBare && idWord === undefined && required ? toolNouns(tool) : [],
    slot: collection === undefined ? (isBare ? `${nouns[0]} ${plain}` : plain) : `${collection}/{}`,
  };
}

/** In the order of the route, where there is one. */
export function inputsOf(source: Source, tool: Tool): Input[] {
  const view = inputView(source, tool);
  if (!view) return [];
  const inside = (written: Schema, above: string[]): Input[] => {
    const shape = shapeOf(view, written).schema;
    const branch = shapeOf(view, (shape.oneOf ?? shape.anyOf)?.[0] ?? true).schema;
    const properties = { ...branch.properties, ...shape.properties };
    const required = new Set([...(shape.required ?? []), ...(branch.required ?? [])]);
    return [...new Set([...Object.keys(properties), ...required])].flatMap((key) => {
      const [schema, path] = [own(properties, key) ?? true, [...above, key]];
      const fields =
        required.has(key) && path.length < DEEPEST && shapeOf(view, schema).schema.properties
          ? inside(schema, path)
          : [];
      const self = inputOf(tool, view, path, schema, required.has(key));
      return fields.some((field) => field.required) ? fields : [self, ...fields];
    });
  };
  const position = ({ collection }: Input) => collection?.length ?? Number.MAX_SAFE_INTEGER;
  return inside(view.root, []).sort((a, b) => position(a) - position(b));
}

/** A value from the user, as the type that the input takes. */
export function typedValue({ schema, isList }: Input, text: string): Json {
  const parsed = tryParseJson(text);
  if (isList && Array.isArray(parsed)) return parsed;
  const types = typesOf(schema);
  const isText = types
    ? types.includes("string")
    : !(isNumber(parsed) || typeof parsed === "boolean" || isObject(parsed));
  return isText || parsed === undefined ? text : parsed;
}

export function argumentsOf(values: Iterable<[Input, Json]>): JsonObject {
  const args: JsonObject = {};
  for (const [{ path, isList }, value] of values) {
    let parent = args;
    for (const key of path.slice(0, -1)) {
      const inner = own(parent, key);
      const copy = isObject(inner) ? { ...inner } : {};
      setOwn(parent, key, copy);
      parent = copy;
    }
    setOwn(parent, path.at(-1) as string, isList && !Array.isArray(value) ? [value] : value);
  }
  return args;
}
