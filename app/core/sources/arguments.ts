// Arguments are one object for every kind of tool. These build its schema for the kinds that do not bring one.
import { tryParseJson } from "../json/text.ts";
import { isNumber, type Json } from "../json/value.ts";
import type { BodyContent, Content, HttpTool, MtpArgument, MtpTool, Place } from "../model.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { referenceTo } from "../schema/walk.ts";
import { isJsonType } from "../text/media-type.ts";
import type { Source } from "./source.ts";

type Field = { key: string; required: boolean; schema: Schema };

function objectOf(at: Place, fields: Field[]): SchemaObject {
  const required = fields.filter((field) => field.required).map(({ key }) => key);
  return {
    $at: at,
    type: "object",
    properties: Object.fromEntries(fields.map(({ key, schema }) => [key, schema])),
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}

function withNotes(schema: Schema, notes: SchemaObject): Schema {
  const given = Object.entries(notes).filter(([, value]) => value !== undefined);
  return schema === false ? schema : { ...(schema === true ? {} : schema), ...Object.fromEntries(given) };
}

function schemaAt(source: Source, place: Place): Schema {
  const library = source.libraryAt(place);
  const name = library.nameAt(place);
  return name === undefined ? library.view(place, "input").root : { $at: place, $ref: referenceTo(name) };
}

/** Without a schema, JSON content may be any value, and other content is text or bytes. */
function contentSchema(source: Source, { schema, itemSchema, mediaType = "text/plain" }: Content): Schema {
  if (schema !== undefined) return schemaAt(source, schema);
  if (itemSchema !== undefined) return { type: "array", items: schemaAt(source, itemSchema) };
  if (isJsonType(mediaType) || mediaType === "*/*") return true;
  if (/^multipart\/|urlencoded/.test(mediaType)) return { type: "object" };
  return /^(image|audio|video)\/|octet-stream|pdf|zip/.test(mediaType)
    ? { type: "string", format: "binary" }
    : { type: "string" };
}

export function httpArguments(source: Source, tool: HttpTool, content: BodyContent | undefined): SchemaView {
  const examplesAt = (places: Place[] | undefined) => places?.map((place) => source.valueAt(place) ?? null);
  const fields = tool.parameters.map(({ key, required, schema, description, deprecated, examples }): Field => {
    const written: Schema = schema === undefined ? { $at: tool.at, type: "string" } : schemaAt(source, schema);
    return { key, required, schema: withNotes(written, { description, deprecated, examples: examplesAt(examples) }) };
  });
  if (tool.body && content) {
    const form = content.fields?.map(({ name, required, schema }) => ({
      key: name,
      required,
      schema: schemaAt(source, schema),
    }));
    const body = form ? objectOf(tool.at, form) : contentSchema(source, content);
    const notes = { description: tool.body.description, examples: examplesAt(content.examples) };
    fields.push({ key: "body", required: tool.body.required, schema: withNotes(body, notes) });
  }
  return { root: objectOf(tool.at, fields), definition: source.libraryAt(tool.at).definer("input") };
}

export function mtpArguments(source: Source, tool: MtpTool): SchemaView {
  const fields = tool.args.map((argument): Field => {
    const schema = { $at: `${tool.at}/args`, ...typeOfArgument(argument) };
    const notes = { description: argument.description, default: defaultOf(argument, schema) };
    return { key: argument.name, required: argument.required, schema: withNotes(schema, notes) };
  });
  if (tool.stdin) {
    const schema = withNotes(contentSchema(source, tool.stdin), { description: tool.stdin.description });
    fields.push({ key: "stdin", required: false, schema });
  }
  const place = tool.stdin?.schema;
  return {
    root: objectOf(tool.at, fields),
    definition: place === undefined ? () => true : source.libraryAt(place).definer("input"),
  };
}

function typeOfArgument({ name, type, values }: MtpArgument): SchemaObject {
  const listed = values?.length ? { enum: values } : undefined;
  if (type === "array" || name.endsWith("...")) return { type: "array", items: listed ?? { type: "string" } };
  if (listed) return listed.enum.every((value) => typeof value === "string") ? { type: "string", ...listed } : listed;
  if (type === "integer" || type === "number" || type === "boolean") return { type };
  return type === "path" ? { type: "string", format: "path" } : { type: "string" };
}

/** The Go SDK writes every default as text, a list as `[a,b]`, and the Rust SDK keeps only a list's first item. */
function defaultOf(argument: MtpArgument, { type }: SchemaObject): Json | undefined {
  const written = argument.default;
  if (typeof written !== "string") return written;
  if (type === "array") return (/^\[(.*)\]$/.exec(written)?.[1] ?? written).split(",").filter(Boolean);
  const parsed = type === "string" ? undefined : tryParseJson(written);
  return isNumber(parsed) || typeof parsed === "boolean" ? parsed : written;
}
