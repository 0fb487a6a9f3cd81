import { asText, type JsonObject, wordOf } from "../../json/value.ts";
import type { Parameter, Serialization } from "../../model.ts";
import { preview } from "../../text/phrases.ts";
import { readExamples } from "./contents.ts";
import { type Part, type Parts, placeOf } from "./parts.ts";

const LOCATIONS: unknown[] = ["path", "query", "header", "cookie", "querystring"] satisfies Parameter["in"][];

const DELIMITED_STYLES = new Map([
  ["ssv", "spaceDelimited"],
  ["tsv", "tabDelimited"],
  ["pipes", "pipeDelimited"],
]);

const defaultStyle = (location: unknown) => (location === "path" || location === "header" ? "simple" : "form");

export function swaggerSerialization({ collectionFormat, in: location }: JsonObject): Serialization {
  const style = DELIMITED_STYLES.get(wordOf(collectionFormat)) ?? defaultStyle(location);
  return { style, explode: collectionFormat === "multi" };
}

function openApiSerialization({ style: written, explode, allowReserved, in: location }: JsonObject): Serialization {
  const style = asText(written) ?? defaultStyle(location);
  return {
    style,
    explode: typeof explode === "boolean" ? explode : style === "form" || style === "cookie",
    allowReserved: allowReserved === true || undefined,
  };
}

/** The parameters of a path and its operation, where the operation's own replace those of the same name. */
export function declaredParameters(parts: Parts, pathItem: Part, operation: Part): Part[] {
  const declared = new Map<string, Part>();
  for (const parameter of [...parts.items(pathItem, "parameters"), ...parts.items(operation, "parameters")]) {
    const { name, in: location } = parameter.value;
    const isKnown = LOCATIONS.includes(location) || location === "body" || location === "formData";
    if (!isKnown)
      parts.report(
        parameter.at,
        `A parameter's "in" must name a location, such as "query", not ${preview(location ?? null)}.`,
      );
    else if (asText(name) === undefined && location !== "body")
      parts.report(parameter.at, "This parameter has no name.");
    else declared.set(`${location} ${location === "header" ? wordOf(name).toLowerCase() : wordOf(name)}`, parameter);
  }
  return [...declared.values()];
}

export function readParameters(parts: Parts, declared: Part[], hasBody: boolean): Parameter[] {
  const parameters = declared
    .filter(({ value }) => LOCATIONS.includes(value.in))
    .map((part) => readParameter(parts, part));
  const names = [...parameters.map(({ name }) => name), ...(hasBody ? ["body"] : [])];
  const clashes = (name: string) => names.indexOf(name) !== names.lastIndexOf(name);
  return parameters.map((parameter) =>
    clashes(parameter.name) ? { ...parameter, key: `${parameter.in}.${parameter.name}` } : parameter,
  );
}

/** A variable of the path template that no parameter declares still needs a value. */
export function undeclaredVariables(parts: Parts, path: string, declared: Part[], operation: Part): Part[] {
  const names = new Set([...path.matchAll(/\{([^{}]+)\}/g)].map(([, name = ""]) => name));
  for (const { value } of declared) if (value.in === "path") names.delete(wordOf(value.name));
  return [...names].map((name) => {
    const message = `The path has the variable {${name}}, which no parameter declares. It is read as text.`;
    parts.report(operation.at, message, { rule: "repaired-slip", severity: "warning" });
    return { value: { name, in: "path" }, at: operation.at };
  });
}

function readParameter(parts: Parts, part: Part): Parameter {
  const { value } = part;
  const name = wordOf(value.name);
  const [mediaType, media] = parts.members(part, "content")[0] ?? [];
  const { style, explode, allowReserved } = (parts.isSwagger ? swaggerSerialization : openApiSerialization)(value);
  return {
    key: name,
    name,
    in: value.in as Parameter["in"],
    required: value.in === "path" || value.required === true,
    description: asText(value.description),
    deprecated: value.deprecated === true || undefined,
    style,
    explode,
    allowReserved,
    mediaType,
    // A Swagger parameter is its own schema.
    schema: placeOf(media ?? part, "schema") ?? (value.type ? part.at : undefined),
    examples: readExamples(parts, media ?? part),
  };
}
