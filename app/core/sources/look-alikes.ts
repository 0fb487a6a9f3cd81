import { asObject, isObject, type Json, type JsonObject, typeOf } from "../json/value.ts";
import { listOf, quote } from "../text/phrases.ts";

const LOOK_ALIKES: [fits: (root: JsonObject) => unknown, what: string][] = [
  [
    (root) => root.mcpServers ?? isObject(root.servers),
    "an MCP client's configuration (import its servers, or pass it to --config)",
  ],
  [
    (root) => root.sources && root.calls,
    "an Outshape project file (open it as a project, or pass it to outshape test)",
  ],
  [(root) => root.asyncapi, "an AsyncAPI description"],
  [(root) => root.swaggerVersion, "a Swagger 1.2 description (convert it to 2.0 or later)"],
  [(root) => root.info && root.item, "a Postman collection (export it as OpenAPI)"],
  [(root) => asObject(root.log).entries, "an HTTP archive"],
  [(root) => root.paths ?? root.components, 'an OpenAPI description that lacks its "openapi" or "swagger" version'],
  [(root) => root.jsonrpc && root.error, "a JSON-RPC error"],
  [
    (root) => root.structuredContent ?? asObject(root.result).content,
    "a tool's reply (open the tool first, then paste its reply)",
  ],
  [(root) => root.apiVersion && root.kind, "a Kubernetes object"],
  [(root) => root.dependencies ?? root.devDependencies, "a package.json"],
];

function describe(root: Json): string {
  if (!isObject(root))
    return typeof root === "string" ? "plain text" : root === null ? "an empty document" : `a JSON ${typeOf(root)}`;
  const keys = Object.keys(root).map(quote);
  const known = LOOK_ALIKES.find(([fits]) => fits(root))?.[1];
  return (
    known ??
    (keys.length > 0
      ? `data with the ${keys.length > 1 ? "keys" : "key"} ${listOf(keys, "and", 5)}`
      : "an empty object")
  );
}

/** What a file that is no description looks like, and what was expected. */
export const explainNonDescription = (root: Json): string =>
  `This looks like ${describe(root)}. Expected a Swagger or OpenAPI description, an MCP tool list, ` +
  "the output of --mtp-describe, or a JSON Schema.";
