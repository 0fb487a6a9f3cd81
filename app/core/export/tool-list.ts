// A description's operations as the result of MCP's `tools/list`.
import { stringifyJson } from "../json/text.ts";
import type { JsonObject } from "../json/value.ts";
import type { Finding, Tool } from "../model.ts";
import { Problem } from "../problem.ts";
import type { SchemaView } from "../schema/model.ts";
import { standalone } from "../schema/standalone.ts";
import type { Source } from "../sources/load.ts";
import { successSchemas } from "../sources/output-schema.ts";
import { viewOf } from "../sources/select.ts";
import { selectOutput } from "../sources/select-output.ts";
import { isJsonType } from "../text/media-type.ts";
import { listOf, plural, quote } from "../text/phrases.ts";
import { abridged } from "./abridge.ts";
import { toolNames, withArgumentNames } from "./client-names.ts";
import { brokenFindings, brokenPartsOf, mappedViews } from "./extract.ts";
import { inline } from "./inline.ts";
import { ANY_ARGUMENTS, asObjectRoot, operationOfTargets, outputSchemaOf, type ToolMap } from "./mapping.ts";
import { resolvedRoot } from "./references.ts";

export type ToolListOptions = { map?: ToolMap; inline?: boolean };

/** `bytes` is its size on the wire. */
export type ToolList = { tools: JsonObject[]; bytes: number; findings: Finding[] };

type Chosen = { wish: string; operation?: Tool; output?: SchemaView };

/** Both TypeScript SDKs drop a stdio connection over a message of 10 MiB. */
const MOST_BYTES = 8_000_000;
/** What one schema's definitions may take, tried in turn until the list is small enough. */
const ALLOWANCES = [Infinity, 256_000, 64_000, 16_000, 4000, 0];

export function toolList(source: Source, options: ToolListOptions = {}): ToolList {
  const findings: Finding[] = [];
  const chosen = options.map ? mapped(source, options.map, findings) : everyOperation(source, findings);
  if (chosen.length === 0) {
    throw new Problem(options.map ? "The map names no tool." : `${source.catalog.title} has no operations.`);
  }
  const names = toolNames(chosen.map(({ wish }) => wish));
  const tools = chosen.map(({ wish, operation, output }) => {
    const input = (operation && viewOf(source, { tool: operation.id, side: "input" })) ?? ANY_ARGUMENTS;
    return { name: names.get(wish) ?? wish, wish, operation, input, output };
  });
  const views = tools.flatMap(({ input, output }) => (output ? [input, output] : [input]));

  const renamedArguments = new Set<string>();
  const written = (allowance: number) => {
    const list = { tools: [] as JsonObject[], bytes: '{"tools":[]}'.length - 1, cut: new Set<string>() };
    for (const { name, operation, input, output } of tools) {
      const schemaOf = (whole: SchemaView) => {
        const { view, isCut } = abridged({ ...whole, root: resolvedRoot(whole) }, allowance);
        if (isCut) list.cut.add(name);
        // 2020-12 is MCP's default, and some clients cannot load a schema that declares it.
        const { $schema: _, ...schema } = standalone(options.inline ? inline(view).view : view);
        return asObjectRoot(schema) as JsonObject;
      };
      const { schema: inputSchema, renamed } =
        operation?.kind === "http" ? withArgumentNames(schemaOf(input)) : { schema: schemaOf(input) };
      for (const [safe, wish] of Object.entries(renamed ?? {})) renamedArguments.add(`${quote(wish)} is ${safe}`);
      const tool = {
        name,
        ...proseOf(name, operation, output),
        inputSchema,
        ...(output && { outputSchema: schemaOf(output) }),
        ...(operation && factsOf(operation, renamed)),
      };
      list.tools.push(tool);
      list.bytes += new TextEncoder().encode(stringifyJson(tool)).length + 1;
      if (list.bytes > MOST_BYTES && allowance > 0) return undefined;
    }
    return list;
  };
  const list = ALLOWANCES.reduce<ReturnType<typeof written>>((fitting, each) => fitting ?? written(each), undefined);
  const { tools: definitions = [], bytes = 0, cut = [] } = list ?? {};
  const renamed = tools.filter(({ name, wish }) => name !== wish).map(({ name, wish }) => `${quote(wish)} is ${name}`);
  return {
    tools: definitions,
    bytes,
    findings: [
      ...findings,
      ...brokenFindings(brokenPartsOf(views)),
      ...notices(renamed, [...renamedArguments], [...cut], bytes),
    ],
  };
}

function notices(renamed: string[], renamedArguments: string[], cut: string[], bytes: number): Finding[] {
  const findings: Finding[] = [];
  const hint = "Choose the operations that you need with --map.";
  if (renamed.length > 0) {
    const message = `For clients to accept their names, ${listOf(renamed, "and", 3)}.`;
    findings.push({ rule: "tool-renamed", severity: "info", message });
  }
  if (renamedArguments.length > 0) {
    const message = `For clients to accept the names of arguments, ${listOf(renamedArguments, "and", 3)}.`;
    const hint = 'Each tool\'s _meta["outshape/arguments"] has the name to send.';
    findings.push({ rule: "argument-renamed", severity: "info", message, hint });
  }
  if (cut.length > 0) {
    const message = `Whole, the list would be too large for clients, so the deeper parts of ${plural(cut.length, "tool")} allow any value: ${listOf(cut, "and", 3)}.`;
    findings.push({ rule: "schema-abridged", severity: "warning", message, hint });
  }
  if (bytes > MOST_BYTES) {
    const message = "The list may be too large for clients to read in one message.";
    findings.push({ rule: "list-too-large", severity: "warning", message, hint });
  }
  return findings;
}

function mapped(source: Source, map: ToolMap, findings: Finding[]): Chosen[] {
  const outputs = mappedViews(source, map, findings);
  return [...map].map(([wish, targets]) => ({
    wish,
    operation: operationOfTargets(source, targets),
    output: outputs.get(wish),
  }));
}

function everyOperation(source: Source, findings: Finding[]): Chosen[] {
  const operations = (source.catalog.tools as Tool[]).filter((tool) => tool.kind !== "http" || tool.route);
  const wrapped: string[] = [];
  const chosen = operations.map((operation) => {
    if (!returnsJson(operation)) return { wish: operation.id, operation };
    const target = (operation.kind === "http" && operation.route) || operation.id;
    const { view, isWrapped } = outputSchemaOf(source, [target]);
    if (isWrapped) wrapped.push(operation.id);
    return { wish: operation.id, operation, output: view };
  });
  if (wrapped.length > 0) {
    const message = `What is not an object is wrapped as { "result": … }, for ${listOf(wrapped, "and", 3)}.`;
    findings.push({ rule: "root-not-object", severity: "info", message });
  }
  return chosen;
}

/** A file, a page or a stream is no structured content. */
function returnsJson(tool: Tool): boolean {
  const { schema, mediaType = "*/*" } = selectOutput(tool) ?? {};
  const isJson = tool.kind !== "http" || isJsonType(mediaType) || mediaType === "*/*";
  return isJson && schema !== undefined && successSchemas(tool).includes(schema);
}

/** Some providers refuse a tool with no description. */
function proseOf(name: string, operation: Tool | undefined, output: SchemaView | undefined): JsonObject {
  const title = operation?.title?.trim();
  const details = operation?.description?.trim();
  const root = output && resolvedRoot(output);
  const fallback = operation?.kind === "http" ? operation.route : typeof root === "object" && root.description;
  const text = title && !details?.startsWith(title) ? [title, details].filter(Boolean).join("\n\n") : details;
  return {
    ...(title && !title.includes("\n") && { title }),
    description: `${operation?.deprecated ? "Deprecated. " : ""}${text || fallback || name}`,
  };
}

/** HTTP does not say whether a POST destroys anything, and clients then assume that it may. */
const METHOD_HINTS = new Map<string, JsonObject>([
  ["PUT", { destructiveHint: true, idempotentHint: true }],
  ["DELETE", { destructiveHint: true, idempotentHint: true }],
  ["PATCH", { destructiveHint: true, idempotentHint: false }],
  ["POST", { idempotentHint: false }],
]);

function factsOf(operation: Tool, renamed?: JsonObject): JsonObject {
  const { changesThings } = operation;
  const annotations = changesThings === undefined ? undefined : { readOnlyHint: !changesThings };
  if (operation.kind !== "http") return annotations ? { annotations } : {};
  return {
    annotations: { ...annotations, ...METHOD_HINTS.get(operation.method) },
    _meta: { "outshape/route": operation.route ?? operation.path, ...(renamed && { "outshape/arguments": renamed }) },
  };
}
