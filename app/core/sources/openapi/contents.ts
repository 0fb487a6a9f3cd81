import { childPointer } from "../../json/pointer.ts";
import { asArray, asObject, asText, type JsonObject, wordOf } from "../../json/value.ts";
import type { Content, Output, Place } from "../../model.ts";
import { type Part, type Parts, placeOf } from "./parts.ts";

/** The places of the examples of a media type or a parameter. */
export function readExamples(parts: Parts, owner: Part): Place[] | undefined {
  const named = Array.isArray(owner.value.examples) ? [] : parts.members(owner, "examples");
  const places = [
    placeOf(owner, "example") ?? placeOf(owner, "x-example"),
    ...named.map(([, example]) => placeOf(example, "dataValue") ?? placeOf(example, "value")),
  ];
  const examples = places.filter((place) => place !== undefined);
  return examples.length > 0 ? examples : undefined;
}

const SCHEMA_WORDS = ["type", "properties", "items", "allOf", "anyOf", "oneOf"];

const looksLikeSchema = (value: JsonObject) => SCHEMA_WORDS.some((keyword) => keyword in value);

/** Authors leave out a level of `content`, a media type and `schema`. Read as written, nothing would be checked. */
export function readContent(parts: Parts, mediaType: string, media: Part): Content & { mediaType: string } {
  const schema = placeOf(media, "schema");
  if (schema === undefined && looksLikeSchema(media.value)) {
    const lacksType = mediaType === "schema";
    const message = `This schema has no ${lacksType ? "media type" : '"schema" key'} above it. It is read as the body's.`;
    const hint = 'The levels are "content", a media type such as "application/json", and "schema".';
    parts.report(media.at, message, { rule: "repaired-slip", severity: "warning", hint });
    return { mediaType: lacksType ? "application/json" : mediaType, schema: media.at };
  }
  return { mediaType, schema, itemSchema: placeOf(media, "itemSchema"), examples: readExamples(parts, media) };
}

/** Swagger's `produces` or `consumes`: the operation's, or else the description's. */
export const mediaTypesOf = (parts: Parts, operation: Part, key: "produces" | "consumes"): string[] => [
  ...new Set(asArray([operation.value[key] ?? parts.root.value[key] ?? []].flat()).map(wordOf)),
];

export function readOutputs(parts: Parts, operation: Part): Output[] {
  const responses = parts.child(operation, "responses");
  const statuses = Object.keys(responses?.value ?? {}).filter((key) => !key.startsWith("x-"));
  return statuses.flatMap((written): Output[] => {
    const status = written === "default" ? written : written.toUpperCase();
    const response = parts.child(responses, written);
    // The status is documented even when its response is broken. As a schema, that place says why nothing is checked.
    if (!response) return [{ status, schema: childPointer(responses?.at ?? "", written) }];
    const shared = {
      status,
      description: asText(response.value.description ?? response.value.summary),
      headers: readHeaders(parts, response),
    };
    const contents =
      schemaAsResponse(parts, response, childPointer(responses?.at ?? "", written)) ??
      (parts.isSwagger ? swaggerContents(parts, operation, response) : openApiContents(parts, response));
    return contents.length > 0 ? contents.map((content) => Object.assign(content, shared)) : [shared];
  });
}

/** Authors put a schema, or a reference to one, where the response that should hold it belongs. */
function schemaAsResponse(parts: Parts, { value, at }: Part, writtenAt: Place): Content[] | undefined {
  if (!looksLikeSchema(value) || value.schema || value.content) return undefined;
  const message = "A schema stands where a response belongs. It is read as the schema of the response's body.";
  const hint = `Give the response a "description", and put this under ${parts.isSwagger ? '"schema"' : '"content", a media type and "schema"'}.`;
  parts.report(writtenAt, message, { rule: "repaired-slip", severity: "warning", hint });
  return [{ schema: at }];
}

function openApiContents(parts: Parts, response: Part): Content[] {
  if (response.value.schema && !response.value.content) {
    const hint = 'In OpenAPI 3 it goes under "content" and a media type.';
    const message = "This response has its schema where Swagger 2.0 puts it.";
    parts.report(`${response.at}/schema`, message, { rule: "repaired-slip", severity: "warning", hint });
    return [{ schema: placeOf(response, "schema") }];
  }
  return parts.members(response, "content").map(([mediaType, media]) => readContent(parts, mediaType, media));
}

function swaggerContents(parts: Parts, operation: Part, response: Part): Content[] {
  const schema = placeOf(response, "schema");
  if (schema === undefined) return openApiContents(parts, response);
  const produced = mediaTypesOf(parts, operation, "produces");
  return (produced.length > 0 ? produced : [undefined]).map((mediaType) => {
    const key = mediaType ?? "application/json";
    const hasExample = Object.hasOwn(asObject(response.value.examples), key);
    return { mediaType, schema, examples: hasExample ? [childPointer(response.at, "examples", key)] : undefined };
  });
}

function readHeaders(parts: Parts, response: Part): Output["headers"] {
  if (!response.value.headers) return undefined;
  return parts.members(response, "headers").map(([name, header]) => ({
    name,
    description: asText(header.value.description),
    required: header.value.required === true,
    schema: parts.isSwagger ? header.at : placeOf(parts.members(header, "content")[0]?.[1] ?? header, "schema"),
  }));
}
