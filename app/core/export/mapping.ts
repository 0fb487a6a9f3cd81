import { memo } from "../cached.ts";
import { Comparer } from "../diff/comparer.ts";
import { liveVariants } from "../diff/sets/overlap.ts";
import { partOf } from "../diff/sets/part.ts";
import { FITS } from "../diff/solver.ts";
import { isObject, type Json, mapValues } from "../json/value.ts";
import type { Tool } from "../model.ts";
import { Problem } from "../problem.ts";
import { impliedTypes } from "../schema/label.ts";
import type { Schema, SchemaObject, SchemaSelector, SchemaView } from "../schema/model.ts";
import { viewOfBundle } from "../schema/standalone.ts";
import type { Source } from "../sources/load.ts";
import { findTool, viewOf } from "../sources/select.ts";
import { didYouMean } from "../text/nearest.ts";
import { quote } from "../text/phrases.ts";
import { borrowedContract } from "../verdict/contract.ts";
import type { Contract } from "../verdict/model.ts";
import { Pool } from "./pool.ts";
import { resolvedRoot } from "./references.ts";
import { WRAPPER_KEY } from "./wrapper.ts";

/** For each tool's name, the schema names or routes of what it returns. */
export type ToolMap = Map<string, string[]>;

/** The input of a tool that nothing describes. */
export const ANY_ARGUMENTS: SchemaView = { root: { type: "object" }, definition: () => true };

export function readToolMap(value: Json): ToolMap {
  if (!isObject(value)) throw new Problem("A map must be an object from tool names to schema names or routes.");
  return new Map(
    Object.entries(value).map(([tool, entry]) => {
      const targets = [entry].flat();
      if (targets.length > 0 && targets.every((target) => typeof target === "string")) return [tool, targets];
      throw new Problem(`The map must give ${quote(tool)} a schema name or a route, or a list of them.`);
    }),
  );
}

const namesOf = memo(({ catalog }: Source) => new Set(catalog.schemas.map(({ name }) => name)));

/** A schema's name counts before an operation's id. */
export function selectorOfTarget(source: Source, target: string): SchemaSelector {
  const { schemas, title } = source.catalog;
  const name = target.replace(/^#\/(definitions|components\/schemas|\$defs)\//, "");
  if (namesOf(source).has(name)) return { name };
  try {
    return { tool: findTool(source, target).id, side: "output" };
  } catch {
    const tools: Tool[] = source.catalog.tools;
    const known = [
      ...schemas.map(({ name }) => name),
      ...tools.map((tool) => (tool.kind === "http" && tool.route) || tool.id),
    ];
    throw new Problem(`There is no schema or route ${quote(target)} in ${title}.${didYouMean(target, known)}`);
  }
}

/** The operation that a tool stands for, if it is mapped to one and nothing else. */
export function operationOfTargets(source: Source, targets: string[]): Tool | undefined {
  const [only, second] = targets.map((target) => selectorOfTarget(source, target));
  return only && !second && "tool" in only ? findTool(source, only.tool) : undefined;
}

/** The targets that the source does not have, or that have no schema in it. */
export const missingTargets = (source: Source, targets: string[]): string[] =>
  targets.filter((target) => {
    try {
      return viewOf(source, selectorOfTarget(source, target)) === undefined;
    } catch {
      return true;
    }
  });

/** The targets' schemas in one view, without those that mean the same as an earlier one. */
function alternativesOf(source: Source, targets: string[]) {
  const comparer = new Comparer("output", undefined, "json");
  const setOf = (view: SchemaView) => comparer.space.set([partOf(view.root, view)]);
  const fits = (a: SchemaView, b: SchemaView) =>
    comparer.solver.solve(comparer.sets(setOf(a), setOf(b), "from-old")) === FITS;
  const kept: { target: string; view: SchemaView }[] = [];
  for (const target of targets) {
    const found = viewOf(source, selectorOfTarget(source, target));
    if (!found) throw new Problem(`${quote(target)} has no response schema.`);
    const view = { ...found, root: resolvedRoot(found) };
    if (!kept.some((other) => fits(other.view, view) && fits(view, other.view))) kept.push({ target, view });
  }
  // Each MCP or MTP tool has definitions of its own, whose names may clash.
  const pool = source.catalog.kind !== "openapi" && kept.length > 1 ? new Pool() : undefined;
  const alternatives = kept.map(({ target, view }) => ({
    target,
    root: pool?.adopt(view, view.root) ?? view.root,
    types: rootTypes(view, liveVariants(setOf(view))),
  }));
  const view = pool ? viewOfBundle({ root: true, definitions: Object.fromEntries(pool.drain()) }) : kept[0]?.view;
  if (!view) throw new Problem("A mapping needs at least one schema.");
  return { alternatives, view };
}

/** Authors often leave out `type: object` beside `properties`, and mean it. */
function rootTypes(view: SchemaView, variants: ReturnType<typeof liveVariants>): Set<string> {
  const meant = variants?.filter(({ type, schemas }) => {
    const implied: string[] = schemas.flatMap(impliedTypes);
    return implied.length === 0 || implied.includes(type) || (type === "number" && implied.includes("integer"));
  });
  return new Set(meant?.map(({ type }) => type) ?? (typeof view.root === "object" ? impliedTypes(view.root) : []));
}

const isObjectRoot = (types: Set<string>) => types.has("object") && types.size === (types.has("null") ? 2 : 1);

/** Version 1 of the TypeScript SDK refuses a whole tool list over `true` as a top-level field's schema. */
const spelledOut = (schema: Schema): Schema => (schema === true ? {} : schema === false ? { not: {} } : schema);

const wrapped = (root: Schema): SchemaObject => ({
  type: "object",
  properties: { [WRAPPER_KEY]: spelledOut(root) },
  required: [WRAPPER_KEY],
});

/** A root as MCP asks for it. */
export function asObjectRoot(root: SchemaObject): SchemaObject {
  const plain = Object.values(root.properties ?? {}).every((field) => typeof field === "object");
  if (root.type === "object" && plain) return root;
  return { ...root, type: "object", ...(root.properties && { properties: mapValues(root.properties, spelledOut) }) };
}

type OutputSchema = { view: SchemaView; isWrapped: boolean; notices: string[] };

/** What the targets return, as an MCP `outputSchema`: its root is an object. */
export function outputSchemaOf(source: Source, targets: string[]): OutputSchema {
  const { alternatives, view } = alternativesOf(source, targets);
  const notices: string[] = [];
  const roots = alternatives.map(({ target, root, types }) => {
    if (typeof root === "object" && isObjectRoot(types)) {
      if (types.has("null")) notices.push(`${quote(target)} may be null, which structured content may not.`);
      return asObjectRoot(root);
    }
    notices.push(`${quote(target)} is not an object, so it is wrapped as { "${WRAPPER_KEY}": … }.`);
    return wrapped(root);
  });
  return {
    view: { ...view, root: roots.length === 1 ? (roots[0] as Schema) : { type: "object", anyOf: roots } },
    isWrapped: alternatives.some(({ root, types }) => typeof root !== "object" || !isObjectRoot(types)),
    notices,
  };
}

/** A tool that has no schema yet prints a list as it is, so its replies may be wrapped or not. */
export function contractOfMapping(source: Source, toolId: string, targets: string[]): Contract {
  const { alternatives, view } = alternativesOf(source, targets);
  const roots = alternatives.flatMap(({ root, types }) =>
    typeof root === "object" && isObjectRoot(types) ? [asObjectRoot(root)] : [root, wrapped(root)],
  );
  return borrowedContract(toolId, { ...view, root: roots.length === 1 ? (roots[0] as Schema) : { anyOf: roots } });
}
