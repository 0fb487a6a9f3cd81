import type { Finding, Tool } from "../model.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import { referenceTo } from "../schema/walk.ts";
import type { Source } from "../sources/load.ts";
import { viewAt, viewOf } from "../sources/select.ts";
import { GENERATED } from "./embed.ts";
import { brokenFindings, brokenPartsOf, mappedViews } from "./extract.ts";
import { HELPER_NAMES, helpers } from "./helpers.ts";
import { GLOBALS, typeName } from "./identifiers.ts";
import { ANY_ARGUMENTS, operationOfTargets, type ToolMap } from "./mapping.ts";
import { Pool } from "./pool.ts";
import { resolvedRoot } from "./references.ts";
import { comment, fieldName } from "./syntax.ts";
import { declarations, typeScriptOf } from "./typescript.ts";

type Signature = { name: string; description?: string; input?: SchemaView; output?: SchemaView };

export type TypesOptions = {
  /** With a map, the tools are the map's. */
  map?: ToolMap;
  /** With a map, the MCP server's own list, which knows their inputs. */
  own?: Source;
  /** Without a map, outputs for the tools that declare none. */
  borrowed?: Map<string, SchemaView>;
};

/** One module with no imports: the types of every tool, and helpers that hold handlers to them. In parts, to be joined. */
export function toolTypes(source: Source, options: TypesOptions = {}): { parts: string[]; findings: Finding[] } {
  const { kind, title, schemas } = source.catalog;
  if (kind === "schema" && !options.map) {
    const view = viewAt(source, "");
    return { parts: [`${GENERATED}\n\n`, typeScriptOf(view, title)], findings: brokenFindings(brokenPartsOf([view])) };
  }
  const notices: Finding[] = [];
  const signatures = options.map
    ? mappedSignatures(source, options.map, options.own, notices)
    : signaturesOf(source, options.borrowed);
  const pool = new Pool(typeName, [...GLOBALS, ...HELPER_NAMES]);
  const tools = signatures.map((signature) => ({
    ...signature,
    types: { input: pool.reserve(`${signature.name} Input`), output: pool.reserve(`${signature.name} Output`) },
  }));
  for (const { name, at } of kind === "openapi" && !options.map ? schemas : []) {
    const view = viewAt(source, at);
    pool.define(name, view, view.root);
  }
  // Outputs first, so that where `readOnly` makes a schema differ as an input, the output keeps the plain name.
  const declared = (["output", "input"] as const).flatMap((side) => {
    const suffix = side === "input" && kind === "openapi" ? " Input" : "";
    const roots = tools.flatMap((tool) => {
      const view = tool[side] ?? (side === "input" ? ANY_ARGUMENTS : undefined);
      const about = `What \`${tool.name}\` ${side === "input" ? "takes" : "returns"}.`;
      return view ? { name: tool.types[side], about, ...rootIn(pool, view, suffix) } : [];
    });
    return [...roots, ...pool.reachAll(suffix)];
  });

  const entries = tools.map(({ name, description = "", output, types }) => {
    const sides = `    input: ${types.input};\n${output ? `    output: ${types.output};\n` : ""}`;
    return `${comment(description, "  ")}  ${fieldName(name)}: {\n${sides}  };\n`;
  });
  const wraps = kind !== "mcp" && !options.map;
  return {
    parts: [
      `${GENERATED}\n\n/** Each tool's types, by its name. */\nexport type Tools = {\n`,
      ...(entries.length > 0 ? entries : ["  [name: string]: never;\n"]),
      "};\n\n",
      ...declarations(pool, declared).map((text) => `${text}\n`),
      helpers(wraps),
    ],
    findings: [...notices, ...brokenFindings(pool.broken)],
  };
}

/** A root that is a named schema stays an alias of it. */
function rootIn(pool: Pool, view: SchemaView, suffix: string): { view: SchemaView; schema: Schema } {
  const schema = resolvedRoot(view);
  const name = typeof schema === "object" ? pool.nameOf(schema) : undefined;
  if (name !== undefined) return { view: { ...view, definition: () => schema }, schema: { $ref: referenceTo(name) } };
  pool.reach(view, schema, suffix);
  return { view, schema };
}

function signaturesOf(source: Source, borrowed?: Map<string, SchemaView>): Signature[] {
  const tools: Tool[] = source.catalog.tools;
  return tools.map(({ id, title, description }) => ({
    name: id,
    description: description ?? title,
    input: viewOf(source, { tool: id, side: "input" }),
    output: viewOf(source, { tool: id, side: "output" }) ?? borrowed?.get(id),
  }));
}

/** Without the server's own list, a tool that is mapped to one route takes that route's arguments. */
function mappedSignatures(source: Source, map: ToolMap, own: Source | undefined, findings: Finding[]): Signature[] {
  const signatures = new Map((own ? signaturesOf(own) : []).map((signature) => [signature.name, signature]));
  const outputs = mappedViews(source, map, findings);
  for (const [name, targets] of map) {
    const operation = operationOfTargets(source, targets);
    const input = operation && viewOf(source, { tool: operation.id, side: "input" });
    signatures.set(name, { name, input, ...signatures.get(name), output: outputs.get(name) });
  }
  return [...signatures.values()];
}
