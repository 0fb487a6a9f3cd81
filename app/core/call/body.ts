import { getMimeType } from "hono/utils/mime";
import { stringifyJson } from "../json/text.ts";
import { isObject, type Json, type JsonObject, own } from "../json/value.ts";
import type { BodyContent, Serialization } from "../model.ts";
import { Problem } from "../problem.ts";
import { isJsonLines, isJsonType } from "../text/media-type.ts";
import type { HttpRequest, Part } from "./model.ts";
import { encoderFor, joinPairs, pairsOf, verbatim } from "./styles.ts";
import { fileOf, itemsOf, jsonLines, textOf, withoutNulls } from "./values.ts";

type Encodings = BodyContent["encoding"];
type Encoding = NonNullable<Encodings>[string];

const fileType = (name: string) => getMimeType(name.toLowerCase()) ?? "application/octet-stream";

type Body = { contentType: string; body: NonNullable<HttpRequest["body"]> };

/** `isUpload` tells whether the schema calls a property a file, which servers recognise by its file name. */
export function bodyOf(value: Json, content: BodyContent, isUpload: (property: string) => boolean): Body {
  const { mediaType, encoding } = content;
  const exact = exactType(mediaType);
  const file = fileOf(value);
  if (file !== undefined) return { contentType: exact ?? fileType(file), body: { file } };
  if (/^multipart\//i.test(mediaType)) {
    if (!isObject(value)) throw new Problem(`A ${mediaType} body must be an object, with a property for each part.`);
    const parts = sentFields(value, encoding).flatMap(([name, each]) => partsOf(name, each, encoding, isUpload(name)));
    return { contentType: exact ?? "multipart/form-data", body: { parts } };
  }
  const contentType =
    exact ?? (typeof value === "string" && !isJsonType(mediaType) ? "text/plain" : "application/json");
  return { contentType, body: { text: bodyText(value, contentType, encoding) } };
}

/** The first of a list of media types, unless it is a range such as `image/*`. */
function exactType(types: string | undefined): string | undefined {
  const first = types?.split(",")[0]?.trim();
  return first && !first.includes("*") ? first : undefined;
}

function bodyText(value: Json, mediaType: string, encoding: Encodings): string {
  if (isJsonLines(mediaType)) {
    return typeof value === "string" ? value : jsonLines(value, /json-seq/i.test(mediaType) ? "\x1e" : "");
  }
  if (isJsonType(mediaType)) return stringifyJson(value);
  if (isObject(value) && /x-www-form-urlencoded/i.test(mediaType)) return formText(value, encoding);
  if ((isObject(value) || Array.isArray(value)) && /xml/i.test(mediaType)) {
    throw new Problem(`Give a ${mediaType} body as a string or a file, or choose another media type.`);
  }
  // JSON is also YAML, and it is what Kubernetes's patch types expect.
  return textOf(value);
}

/** An Encoding Object that has none of these three fields goes by its content type instead. */
function styleOf({ style, explode, allowReserved }: Encoding): Serialization | undefined {
  if (style === undefined && explode === undefined && allowReserved === undefined) return undefined;
  return { style: style ?? "form", explode: explode ?? (style ?? "form") === "form", allowReserved };
}

const fieldText = (value: Json, contentType = "") => (isJsonType(contentType) ? stringifyJson(value) : textOf(value));

/** Only a field that is written as JSON can say null. */
const sentFields = (fields: JsonObject, encodings: Encodings) =>
  Object.entries(fields).filter(
    ([name, value]) => value !== null || isJsonType(own(encodings, name)?.contentType ?? ""),
  );

export function formText(fields: JsonObject, encodings?: Encodings): string {
  const pairs = sentFields(fields, encodings).flatMap(([name, value]) => {
    if (itemsOf(value).some((item) => fileOf(item) !== undefined)) {
      throw new Problem("A URL-encoded form cannot carry a file. Choose multipart/form-data as the media type.");
    }
    const encoding = own(encodings, name) ?? {};
    const style = styleOf(encoding);
    if (style) return pairsOf(name, withoutNulls(value), style, encoderFor(style));
    const texts = itemsOf(value).map((item) => fieldText(item, encoding.contentType));
    return pairsOf(name, texts, { style: "form", explode: true }, encoderFor({}));
  });
  return joinPairs(pairs, "&");
}

function partsOf(name: string, value: Json, encodings: Encodings, isUpload: boolean): Part[] {
  const encoding = own(encodings, name) ?? {};
  const style = styleOf(encoding);
  const items = itemsOf(value);
  if (style && !isUpload && items.every((item) => fileOf(item) === undefined)) {
    return pairsOf(name, withoutNulls(value), style, verbatim).map(([key, text]) => ({ name: key, text }));
  }
  const declared = exactType(encoding.contentType);
  return items.map((item) => {
    const file = fileOf(item);
    // With a choice of types, the file's own is the one to name.
    const only = encoding.contentType?.includes(",") ? undefined : declared;
    if (file !== undefined)
      return { name, file, filename: file.replace(/^.*[\\/]/, ""), contentType: only ?? fileType(file) };
    const contentType = declared ?? (isObject(item) || Array.isArray(item) ? "application/json" : undefined);
    const text = fieldText(item, contentType);
    return isUpload
      ? { name, text, filename: name, contentType: contentType ?? fileType(name) }
      : { name, text, contentType };
  });
}
