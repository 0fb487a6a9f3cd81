import { childPointer, valueAt } from "../json/pointer.ts";
import { asArray, asObject, asText, isObject, type Json } from "../json/value.ts";
import { revisionHas } from "../mcp/messages.ts";
import type { McpTool, Place } from "../model.ts";
import type { Files } from "./files.ts";
import { type Source, separateLibraries, sourceOf, uniqueIds } from "./source.ts";

const isTool = (value: Json) =>
  isObject(value) && "name" in value && ("inputSchema" in value || "outputSchema" in value);

/** The places of the tools in a `tools/list` result, its JSON-RPC message, a bare list or a single tool. */
export function toolPlaces(root: Json): Place[] | undefined {
  if (isTool(root)) return [""];
  const list =
    ["/tools", "/result/tools"].find((at) => Array.isArray(valueAt(root, at))) ??
    (asArray(root).some(isTool) ? "" : undefined);
  return list === undefined ? undefined : asArray(valueAt(root, list)).map((_, index) => childPointer(list, index));
}

export function readToolList(files: Files, places: Place[]): Source {
  const { protocolVersion, serverInfo, instructions } = asObject(files.main.value);
  const server = asObject(serverInfo);
  const protocol = asText(protocolVersion);
  const takeId = uniqueIds();
  const tools = places.map((at, index) =>
    readTool(files.valueAt(at), at, (name) => takeId(name || `tool ${index + 1}`)),
  );
  const manner = protocol !== undefined && !revisionHas(protocol, "defaultDialect") ? "draft-07" : "strict";
  const schemas = tools.flatMap((tool) => [tool.inputSchema, tool.outputs[0]?.schema]);
  return sourceOf(
    files,
    {
      kind: "mcp",
      title: asText(server.title) ?? asText(server.name) ?? files.main.name,
      version: asText(server.version),
      description: asText(instructions),
      format: protocol ? `MCP ${protocol}` : "MCP tool list",
      protocol,
      tools,
      schemas: [],
      findings: [],
    },
    separateLibraries(files, schemas, { draft: 2020, manner }),
  );
}

/** A malformed tool is listed all the same; `check` says what is wrong with it. */
function readTool(value: Json | undefined, at: Place, takeId: (name: string) => string): McpTool {
  const tool = asObject(value);
  const { title, readOnlyHint, destructiveHint } = asObject(tool.annotations);
  const name = asText(tool.name) ?? "";
  const placeOf = (key: string) => ((tool[key] ?? null) === null ? undefined : childPointer(at, key));
  const saysAnything = typeof readOnlyHint === "boolean" || typeof destructiveHint === "boolean";
  return {
    kind: "mcp",
    id: takeId(name),
    name,
    title: asText(tool.title) ?? asText(title),
    description: asText(tool.description),
    changesThings: saysAnything ? readOnlyHint !== true : undefined,
    at,
    inputSchema: placeOf("inputSchema"),
    outputs: [{ schema: placeOf("outputSchema") }],
  };
}
