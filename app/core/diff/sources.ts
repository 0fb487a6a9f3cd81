import { groupBy } from "../infer/columns.ts";
import type { HttpTool, MtpTool, Tool } from "../model.ts";
import { Problem } from "../problem.ts";
import type { SchemaView } from "../schema/model.ts";
import type { Source } from "../sources/load.ts";
import { viewAt, viewOf } from "../sources/select.ts";
import { selectOutput } from "../sources/select-output.ts";
import { listOf, quote } from "../text/phrases.ts";
import { compareAnnotations, reworded } from "./annotations.ts";
import {
  type Change,
  type Comparison,
  change,
  compareSchemas,
  Sections,
  type Side,
  type ToolDiff,
} from "./comparison.ts";
import { newDefinitionErrors } from "./definitions.ts";
import { heirsOf } from "./heirs.ts";
import { compareOperations } from "./operations.ts";
import { Moves, routeKey, wholeRouteKey } from "./urls.ts";
import { Written } from "./written.ts";

export type Version<T extends Tool = Tool> = { source: Source; tool: T };

/** What the tools of one comparison share. */
export type Context = { sections: Sections; moves: Moves; written?: Written };

const ANY_ARGUMENTS: SchemaView = { root: true, definition: () => true };

/** `side` says how to grade two bare JSON Schemas, which do not tell whether they are sent or returned. */
export function compareSources(before: Source, after: Source, side: Side = "output"): Comparison {
  const bare = [before, after].filter(({ catalog }) => catalog.kind === "schema");
  if (bare.length === 1)
    throw new Problem("One source is a bare schema and the other has tools. Compare like with like.");

  const openApi = before.catalog.kind === "openapi" && after.catalog.kind === "openapi";
  const written = openApi ? new Written(before, after) : undefined;
  const errors = newDefinitionErrors(before, after, written);
  if (bare.length === 2)
    return { ...compareSchemas(viewAt(before, "", side), viewAt(after, "", side), side), changes: errors };

  const heirs = openApi ? heirsOf(before, after) : undefined;
  const context = {
    sections: new Sections(openApi, heirs?.readings),
    moves: new Moves(),
    written,
  };
  const successors = pairTools(before.catalog.tools, after.catalog.tools);
  const kept = new Set(successors.values());
  const tools = before.catalog.tools.map((tool): ToolDiff => {
    const next = successors.get(tool);
    if (next) return compareTools({ source: before, tool }, { source: after, tool: next }, context);
    return {
      id: tool.id,
      presence: "removed",
      changes: [{ ...change("error", "tool-removed", "was removed", tool.at), inOld: true }],
      aspects: [],
    };
  });
  for (const tool of after.catalog.tools) {
    const changes = [change("info", "tool-added", "was added", tool.at)];
    if (!kept.has(tool)) tools.push({ id: tool.id, presence: "added", changes, aspects: [] });
  }
  const byId = new Map(tools.map((tool) => [tool.id, tool]));
  const changes = [...context.moves.changes, ...(heirs?.changes ?? [])];
  for (const error of errors) (byId.get(error.toolIds?.[0])?.changes ?? changes).push(error);
  const [old, now] = [before.catalog, after.catalog];
  // A model is given a server's instructions.
  if (old.kind === "mcp" && now.kind === "mcp")
    changes.push(...reworded("instructions", old.description, now.description));
  return { changes, tools };
}

/** Callers reach an operation by its URL, so that counts before its id. */
function pairTools(olds: Tool[], news: Tool[]): Map<Tool, Tool> {
  const pairs = new Map<Tool, Tool>();
  const free = new Set(news);
  const byRoute = (routeOf: (tool: HttpTool) => string) => {
    const route = (tool: Tool) => (tool.kind === "http" ? routeOf(tool) : tool.id);
    return [(tool: Tool) => `${route(tool)} ${tool.id}`, route];
  };
  for (const keyOf of [...byRoute(wholeRouteKey), ...byRoute(routeKey), (tool: Tool) => tool.id]) {
    const candidates = groupBy(free, keyOf);
    for (const tool of olds) {
      const next = pairs.has(tool) ? undefined : candidates.get(keyOf(tool))?.shift();
      if (next && free.delete(next)) pairs.set(tool, next);
    }
  }
  return pairs;
}

function compareTools(old: Version, now: Version, context: Context): ToolDiff {
  const { sections } = context;
  const [a, b] = [old.tool, now.tool];
  const head = { id: b.id, presence: "kept" } as const;
  if (a.kind === "http" && b.kind === "http") {
    const found = compareOperations({ ...old, tool: a }, { ...now, tool: b }, context);
    return { ...head, changes: [...compareAnnotations(old, now), ...found.changes], aspects: found.aspects };
  }
  const [oldInput, newInput] = [old, now].map(argumentsOf);
  const [oldOutput, newOutput] = [old, now].map(({ source, tool }) =>
    viewOf(source, { tool: tool.id, side: "output" }),
  );
  // Standard input may be JSON, and shares the one schema with the arguments.
  const carrier = [a, b].every((tool) => tool.kind === "mtp" && tool.stdin?.schema === undefined) ? "argv" : "json";
  return {
    ...head,
    changes: [...compareAnnotations(old, now), ...(a.kind === "mtp" && b.kind === "mtp" ? compareCommands(a, b) : [])],
    aspects: [
      [
        sections.of("Input", "input", oldInput, newInput, { carrier }),
        sections.ofOutput("Output", oldOutput, newOutput, b.at),
      ],
    ],
  };
}

/** Arguments are an object whether or not their schema says so. */
function argumentsOf({ source, tool }: Version): SchemaView {
  const view = viewOf(source, { tool: tool.id, side: "input" }) ?? ANY_ARGUMENTS;
  const plain = typeof view.root === "object" && view.root.type === "object";
  return plain ? view : { ...view, root: { type: "object", allOf: [view.root] } };
}

function compareCommands(a: MtpTool, b: MtpTool): Change[] {
  const changes: Change[] = [];
  const [before = [], after = []] = [a, b].map(({ args }) =>
    args.map(({ name }) => name).filter((name) => name[0] !== "-"),
  );
  const moved = before.filter((name, index) => after.includes(name) && after[index] !== name);
  if (moved.length > 0) {
    changes.push(change("error", "argument-moved", `takes ${listOf(moved.map(quote), "and")} in a new position`, b.at));
  }
  if (b.auth?.required && !a.auth?.required)
    changes.push(change("error", "security-changed", "now needs a token", b.at));
  for (const [stream, old, now] of [
    ["reads", a.stdin, b.stdin],
    ["prints", selectOutput(a), selectOutput(b)],
  ] as const) {
    if (old?.mediaType && now?.mediaType && old.mediaType !== now.mediaType) {
      changes.push(change("error", "media-type-removed", `now ${stream} ${now.mediaType}, not ${old.mediaType}`, b.at));
    }
  }
  return changes;
}
