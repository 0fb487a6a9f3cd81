import { groupBy } from "../infer/columns.ts";
import type { Catalog, MtpTool, Tool } from "../model.ts";
import { Problem } from "../problem.ts";
import type { SchemaView } from "../schema/model.ts";
import type { Source } from "../sources/load.ts";
import { viewAt, viewOf } from "../sources/select.ts";
import { selectOutput } from "../sources/select-output.ts";
import { listOf, quote } from "../text/phrases.ts";
import {
  type Change,
  type Comparison,
  change,
  compareSchemas,
  Sections,
  type Side,
  type ToolDiff,
} from "./comparison.ts";
import { compareOperations, routeKey } from "./operations.ts";

export type Version<T extends Tool = Tool> = { source: Source; tool: T };

const ANY_ARGUMENTS: SchemaView = { root: true, definition: () => true };

/** `side` says how to grade two bare JSON Schemas, which do not tell whether they are sent or returned. */
export function compareSources(before: Source, after: Source, side: Side = "output"): Comparison {
  const bare = [before, after].filter(({ catalog }) => catalog.kind === "schema");
  if (bare.length === 2) return compareSchemas(viewAt(before, "", side), viewAt(after, "", side), side);
  if (bare.length === 1)
    throw new Problem("One source is a bare schema and the other has tools. Compare like with like.");

  const sections = new Sections(before.catalog.kind === "openapi" && after.catalog.kind === "openapi");
  const successors = pairTools(before.catalog.tools, after.catalog.tools);
  const kept = new Set(successors.values());
  const tools = before.catalog.tools.map((tool): ToolDiff => {
    const next = successors.get(tool);
    if (next) return compareTools({ source: before, tool }, { source: after, tool: next }, sections);
    return {
      id: tool.id,
      presence: "removed",
      changes: [{ ...change("error", "tool-removed", "was removed", tool.at), inOld: true }],
      sections: [],
    };
  });
  for (const tool of after.catalog.tools) {
    const changes = [change("info", "tool-added", "was added", tool.at)];
    if (!kept.has(tool)) tools.push({ id: tool.id, presence: "added", changes, sections: [] });
  }
  return { changes: compareServers(before.catalog, after.catalog), tools };
}

/** Callers reach an operation by its route, so that counts before its id. */
function pairTools(olds: Tool[], news: Tool[]): Map<Tool, Tool> {
  const pairs = new Map<Tool, Tool>();
  const free = new Set(news);
  const route = (tool: Tool) => (tool.kind === "http" ? routeKey(tool) : tool.id);
  for (const keyOf of [(tool: Tool) => `${route(tool)} ${tool.id}`, route, (tool: Tool) => tool.id]) {
    const candidates = groupBy(free, keyOf);
    for (const tool of olds) {
      const next = pairs.has(tool) ? undefined : candidates.get(keyOf(tool))?.shift();
      if (next && free.delete(next)) pairs.set(tool, next);
    }
  }
  return pairs;
}

function compareTools(old: Version, now: Version, sections: Sections): ToolDiff {
  const [a, b] = [old.tool, now.tool];
  const head = { id: b.id, presence: "kept" } as const;
  if (a.kind === "http" && b.kind === "http") {
    const found = compareOperations({ ...old, tool: a }, { ...now, tool: b }, sections);
    return { ...head, changes: [...compareNotes(a, b), ...found.changes], sections: found.sections };
  }
  const [oldInput, newInput] = [old, now].map(argumentsOf);
  const [oldOutput, newOutput] = [old, now].map(({ source, tool }) =>
    viewOf(source, { tool: tool.id, side: "output" }),
  );
  return {
    ...head,
    changes: [...compareNotes(a, b), ...(a.kind === "mtp" && b.kind === "mtp" ? compareCommands(a, b) : [])],
    sections: [
      sections.of("Input", "input", oldInput, newInput),
      sections.ofOutput("Output", oldOutput, newOutput, b.at),
    ],
  };
}

/** Arguments are an object whether or not their schema says so. */
function argumentsOf({ source, tool }: Version): SchemaView {
  const view = viewOf(source, { tool: tool.id, side: "input" }) ?? ANY_ARGUMENTS;
  const plain = typeof view.root === "object" && view.root.type === "object";
  return plain ? view : { ...view, root: { type: "object", allOf: [view.root] } };
}

function compareNotes(a: Tool, b: Tool): Change[] {
  const changes: Change[] = [];
  if (b.deprecated && !a.deprecated) changes.push(change("info", "deprecated", "is now deprecated", b.at));
  if (a.kind !== "mcp" || b.kind !== "mcp") return changes;
  // A model chooses a tool by its description, so that is part of what it does.
  if (a.description !== b.description)
    changes.push(change("info", "description-changed", "has a new description", b.at));
  if (a.changesThings === false && b.changesThings !== false) {
    changes.push(change("warning", "annotation-changed", "is no longer marked read-only", b.at));
  }
  return changes;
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

function compareServers(before: Catalog, after: Catalog): Change[] {
  if (before.kind !== "openapi" || after.kind !== "openapi") return [];
  const urlsOf = ({ servers }: typeof before) => servers.map(({ url }) => url.replace(/\/$/, ""));
  const gone = urlsOf(before).filter((url) => url && !urlsOf(after).includes(url));
  return gone.map((url) => change("warning", "server-removed", `no longer lists the server ${quote(url)}`));
}
