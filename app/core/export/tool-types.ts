import type { Finding, Tool } from "../model.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { referenceTo } from "../schema/walk.ts";
import type { Source } from "../sources/load.ts";
import { viewAt, viewOf } from "../sources/select.ts";
import { GENERATED } from "./embed.ts";
import { mappedViews, reportBrokenParts } from "./extract.ts";
import { HELPER_NAMES, helpers } from "./helpers.ts";
import { GLOBALS, typeName } from "./identifiers.ts";
import { selectorOfTarget, type ToolMap } from "./mapping.ts";
import { Pool } from "./pool.ts";
import { resolvedRoot } from "./references.ts";
import { declarations, typeScriptOf } from "./typescript.ts";

type Signature = { name: string; description?: string; input?: SchemaView; output?: SchemaView };

/** With a map, the tools are the map's. `own` is then the MCP server's own list, which knows their inputs. */
export type TypesOptions = { map?: ToolMap; own?: Source };

/** One module with no imports: the types of every tool, and helpers that hold handlers to them. */
export async function toolTypes(
  source: Source,
  options: TypesOptions = {},
): Promise<{ code: string; findings: Finding[] }> {
  const findings: Finding[] = [];
  const { kind, title, schemas } = source.catalog;
  if (kind === "schema" && !options.map) {
    reportBrokenParts([viewAt(source, "")], findings);
    return { code: `${GENERATED}\n\n${await typeScriptOf(viewAt(source, ""), title)}`, findings };
  }
  const signatures = options.map ? mappedSignatures(source, options.map, options.own, findings) : signaturesOf(source);
  const named =
    kind === "openapi" && !options.map ? schemas.map(({ name, at }) => ({ name, view: viewAt(source, at) })) : [];
  reportBrokenParts(
    signatures.flatMap(({ input, output }) => [input ?? [], output ?? []].flat()),
    findings,
  );

  const pool = new Pool(typeName, [...GLOBALS, ...HELPER_NAMES]);
  const names = signatures.map(({ name }) => ({
    input: pool.reserve(`${name} Input`),
    output: pool.reserve(`${name} Output`),
  }));
  for (const { name, view } of named) pool.define(name, view, view.root);
  // Outputs first, so that where `readOnly` makes a schema differ as an input, the output keeps the plain name.
  const definitions = (["output", "input"] as const).flatMap((side) => {
    const suffix = side === "input" && kind === "openapi" ? " Input" : "";
    const roots = signatures.flatMap((signature, index): [string, Schema][] => {
      const view = signature[side] ?? (side === "input" ? ANY_ARGUMENTS : undefined);
      return view ? [[names[index]?.[side] ?? "", documented(rootIn(pool, view, suffix), signature, side)]] : [];
    });
    return [...roots, ...pool.drain(suffix)];
  });

  const entries = signatures.map(({ name, description, output }, index) => {
    const sides = (["input", "output"] as const).filter((side) => side === "input" || output);
    const properties = Object.fromEntries(
      sides.map((side) => [side, { $ref: referenceTo(names[index]?.[side] ?? "") }]),
    );
    return [name, { ...closed(properties), description }] as const;
  });
  const table = { ...closed(Object.fromEntries(entries)), description: "Each tool's types, by its name." };
  const wraps = kind !== "mcp" && !options.map;
  return { code: `${GENERATED}\n\n${await declarations("Tools", table, definitions)}\n${helpers(wraps)}`, findings };
}

const ANY_ARGUMENTS: SchemaView = { root: { type: "object" }, definition: () => true };

const closed = (properties: Record<string, Schema>): SchemaObject => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/** A root that is a named schema stays an alias of it. */
function rootIn(pool: Pool, view: SchemaView, suffix: string): Schema {
  const root = resolvedRoot(view);
  const name = typeof root === "object" ? pool.nameOf(root) : undefined;
  return name !== undefined ? { $ref: referenceTo(name) } : pool.adopt(view, root, suffix);
}

function documented(root: Schema, { name }: Signature, side: "input" | "output"): Schema {
  if (typeof root === "boolean" || root.$ref !== undefined) return root;
  return { ...root, description: root.description ?? `What \`${name}\` ${side === "input" ? "takes" : "returns"}.` };
}

function signaturesOf(source: Source): Signature[] {
  const tools: Tool[] = source.catalog.tools;
  return tools.map(({ id, title, description }) => ({
    name: id,
    description: description ?? title,
    input: viewOf(source, { tool: id, side: "input" }),
    output: viewOf(source, { tool: id, side: "output" }),
  }));
}

/** Without the server's own list, a tool that is mapped to one route takes that route's arguments. */
function mappedSignatures(source: Source, map: ToolMap, own: Source | undefined, findings: Finding[]): Signature[] {
  const signatures = new Map((own ? signaturesOf(own) : []).map((signature) => [signature.name, signature]));
  for (const [name, output] of mappedViews(source, map, findings)) {
    const [only, second] = (map.get(name) ?? []).map((target) => selectorOfTarget(source, target));
    const input = only && !second && "tool" in only ? viewOf(source, { tool: only.tool, side: "input" }) : undefined;
    signatures.set(name, { name, input, ...signatures.get(name), output });
  }
  return [...signatures.values()];
}
