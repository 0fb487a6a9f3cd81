// What is known of where a reply comes from, so that a hint speaks of the right file and the right language.
import { memo } from "../cached.ts";
import { asObject, type Json, type JsonObject } from "../json/value.ts";
import type { Tool } from "../model.ts";
import { forEachWrittenSubschema } from "../schema/walk.ts";
import type { Source } from "../sources/source.ts";
import { headerOf } from "./head.ts";
import type { Language, Notation, ReplyHead, Setting } from "./model.ts";

export function notationOf({ catalog: { kind, format } }: Source): Notation {
  if (kind !== "openapi") return "json-schema";
  return format.startsWith("Swagger") ? "swagger" : format.startsWith("OpenAPI 3.0") ? "openapi-3.0" : "json-schema";
}

/** In `Server` and `X-Powered-By`. A proxy's name, such as nginx, says nothing. */
const SERVERS: [RegExp, Language][] = [
  [/uvicorn|gunicorn|hypercorn|daphne|werkzeug|waitress|tornado|python/i, "python"],
  [/express|next\.js|sails|nuxt/i, "javascript"],
  [/kestrel|asp\.net/i, "dotnet"],
  [/\bphp\b/i, "php"],
  [/jetty|tomcat|coyote|undertow|servlet/i, "java"],
  [/\bpuma\b|passenger|webrick|\bruby\b/i, "ruby"],
];

/** What schema generators leave in an object's schema or in one of its fields. */
const GENERATORS: [(schema: JsonObject, name?: string) => boolean, Language][] = [
  [(schema) => Object.keys(schema).some((key) => key.startsWith("x-go-")), "go"],
  [({ type }) => Array.isArray(type) && type.join() === "null,array", "go"],
  [(schema) => "x-fastmcp-wrap-result" in schema, "python"],
  [({ maximum, minimum }) => maximum === Number.MAX_SAFE_INTEGER || minimum === Number.MIN_SAFE_INTEGER, "javascript"],
  // Pydantic titles `user_id` "User Id", and lists keys in alphabetical order.
  [
    (schema, name) => schema.title === pydanticTitle(name) && Object.keys(schema).slice(-2).join() === "title,type",
    "python",
  ],
];

const pydanticTitle = (name = "") =>
  name
    .toLowerCase()
    .replaceAll("_", " ")
    .replace(/(?<![a-z])[a-z]/g, (letter) => letter.toUpperCase());

const MOST_INSPECTED = 300;

function languageOfSchemas(roots: (Json | undefined)[]): Language | undefined {
  const pending = roots.slice(0, MOST_INSPECTED).map((root): [JsonObject, string?] => [asObject(root)]);
  for (const [schema, name] of pending) {
    const language = GENERATORS.find(([shows]) => shows(schema, name))?.[1];
    if (language) return language;
    forEachWrittenSubschema(schema, (child, [keyword, key]) => {
      if (pending.length < MOST_INSPECTED)
        pending.push([asObject(child), keyword === "properties" ? String(key) : undefined]);
    });
  }
  return undefined;
}

const languageOfDescription = memo(({ catalog: { schemas }, valueAt }: Source) =>
  schemas.some(({ name }) => name === "HTTPValidationError")
    ? "python"
    : languageOfSchemas(schemas.slice(0, 30).map(({ at }) => valueAt(at))),
);

function languageOf(source: Source, tool: Tool | undefined, head: ReplyHead): Language | undefined {
  if (tool?.kind === "mtp") return undefined;
  if (tool?.kind === "mcp") {
    const { _meta, inputSchema, outputSchema } = asObject(source.valueAt(tool.at));
    if (Object.keys(asObject(_meta)).some((key) => key.endsWith("fastmcp"))) return "python";
    return languageOfSchemas([outputSchema, inputSchema]);
  }
  const server = `${headerOf(head, "server")} ${headerOf(head, "x-powered-by")}`;
  return SERVERS.find(([name]) => name.test(server))?.[1] ?? languageOfDescription(source);
}

export function settingOf(source: Source, tool: Tool | undefined, head: ReplyHead): Setting {
  const status = head.kind === "http" ? head.status : head.kind === "pasted" ? head.status : undefined;
  return {
    kind: tool?.kind,
    notation: notationOf(source),
    language: languageOf(source, tool, head),
    isFailure: tool?.kind === "http" && /^[45]|default/.test(String(status)),
  };
}
