import { asObject, asText, mapValues, wordOf } from "../../json/value.ts";
import type { BodyContent, HttpTool } from "../../model.ts";
import { essenceOf } from "../../text/media-type.ts";
import { mediaTypesOf, readContent } from "./contents.ts";
import { swaggerSerialization } from "./parameters.ts";
import { type Part, type Parts, placeOf } from "./parts.ts";

const MULTIPART = "multipart/form-data";
const URLENCODED = "application/x-www-form-urlencoded";

export function readBody(parts: Parts, operation: Part, declared: Part[]): HttpTool["body"] {
  const requestBody = parts.child(operation, "requestBody");
  const parameter = declared.find(({ value }) => value.in === "body");
  const fields = declared.filter(({ value }) => value.in === "formData");
  const body = requestBody ?? parameter;
  if (!body) return fields.length > 0 ? formBody(mediaTypesOf(parts, operation, "consumes"), fields) : undefined;

  const consumed = mediaTypesOf(parts, operation, "consumes");
  const contents: BodyContent[] = requestBody
    ? parts
        .members(requestBody, "content")
        .map(([mediaType, media]) => ({ ...readContent(parts, mediaType, media), encoding: readEncoding(media) }))
    : (consumed.length > 0 ? consumed : ["application/json"]).map((mediaType) => ({
        mediaType,
        schema: placeOf(body, "schema"),
      }));
  if (contents.length === 0) return undefined;
  return { required: body.value.required === true, description: asText(body.value.description), contents };
}

function readEncoding({ value }: Part): BodyContent["encoding"] {
  if (!value.encoding) return undefined;
  return mapValues(asObject(value.encoding), (encoding) => {
    const { style, explode, allowReserved, contentType } = asObject(encoding);
    const flag = (written: unknown) => (typeof written === "boolean" ? written : undefined);
    return {
      style: asText(style),
      explode: flag(explode),
      allowReserved: flag(allowReserved),
      contentType: asText(contentType),
    };
  });
}

function formBody(consumed: string[], parameters: Part[]): HttpTool["body"] {
  const forms = consumed.filter((mediaType) => [MULTIPART, URLENCODED].includes(essenceOf(mediaType)));
  const hasFile = parameters.some(({ value }) => value.type === "file");
  const fields = parameters.map(({ value, at }) => ({
    name: wordOf(value.name),
    required: value.required === true,
    schema: at,
  }));
  const lists = parameters.filter(({ value }) => value.type === "array");
  const encoding = Object.fromEntries(lists.map(({ value }) => [wordOf(value.name), swaggerSerialization(value)]));
  const mediaTypes = hasFile ? [MULTIPART] : forms.length > 0 ? forms : [URLENCODED];
  return {
    required: fields.some(({ required }) => required),
    contents: mediaTypes.map((mediaType) => ({ mediaType, fields, encoding })),
  };
}
