// OpenAPI's links, by which a response says which of its values another operation takes.
import { childPointer, valueAt } from "../json/pointer.ts";
import { asObject, asText, type Json, type JsonObject, own } from "../json/value.ts";
import type { Tool } from "../model.ts";
import type { Source } from "../sources/source.ts";

export type Link = { target: { id?: string; at?: string }; parameters: JsonObject };

const localPlace = (reference: Json | undefined) => {
  const text = asText(reference);
  return text?.startsWith("#/") ? text.slice(1).replace(/%7B/gi, "{").replace(/%7D/gi, "}") : undefined;
};

/** Those of its successes. */
export function linksOf(source: Source, tool: Tool): Link[] {
  const resolved = (value: Json | undefined) => {
    const place = localPlace(asObject(value).$ref);
    return asObject(place === undefined ? value : source.valueAt(place));
  };
  const responses = tool.kind === "http" ? asObject(source.valueAt(childPointer(tool.at, "responses"))) : {};
  return Object.entries(responses)
    .flatMap(([status, response]) => (status.startsWith("2") ? Object.values(asObject(resolved(response).links)) : []))
    .map(resolved)
    .map((link) => ({
      target: { id: asText(link.operationId), at: localPlace(link.operationRef) },
      parameters: asObject(link.parameters),
    }));
}

/** The values that a link gives, by the target's parameter names. */
export function linkedValues({ parameters }: Link, args: JsonObject, body: Json | undefined): Map<string, Json> {
  const values = new Map<string, Json>();
  for (const [name, expression] of Object.entries(parameters)) {
    const text = typeof expression === "string" ? expression.replace(/^\{(\$.*)\}$/, "$1") : "";
    const pointer = /^\$response\.body#(.*)$/.exec(text)?.[1];
    const argument = /^\$request\.(?:path|query|header)\.(.*)$/.exec(text)?.[1];
    const constant = text.includes("$") ? undefined : expression;
    const value =
      pointer === undefined ? (argument === undefined ? constant : own(args, argument)) : valueAt(body, pointer);
    if (value !== undefined) values.set(name.replace(/^(path|query|header|cookie)\./, ""), value);
  }
  return values;
}
