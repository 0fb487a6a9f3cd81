import type { Finding, Tool } from "../model.ts";
import { messageOf, Problem } from "../problem.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { forEachReached } from "../schema/reachable.ts";
import type { Source } from "../sources/load.ts";
import { returnsNoBody } from "../sources/output-schema.ts";
import { viewAt, viewOf } from "../sources/select.ts";
import { listOf, quote } from "../text/phrases.ts";
import { goModule, typeScriptModule } from "./embed.ts";
import { fileNames } from "./file-names.ts";
import { inline } from "./inline.ts";
import { operationOfTargets, outputSchemaOf, type ToolMap } from "./mapping.ts";
import { resolvedRoot } from "./references.ts";
import { schemaText } from "./schema-text.ts";

export type ExtractOptions = { map?: ToolMap; inline?: boolean; embed?: ("go" | "ts")[]; goPackage?: string };

/** Its text is made on demand: all of Stripe's together would not fit in memory. */
export type ExtractedFile = { name: string; text(): string };

/** Node and TypeScript would read a schema of such a name as the settings of the module beside it. */
const SETTINGS_FILES = ["package", "tsconfig"];

/** `findings` grows as the texts are made. */
export function extract(source: Source, options: ExtractOptions): { files: ExtractedFile[]; findings: Finding[] } {
  const findings: Finding[] = [];
  const views = options.map ? mappedViews(source, options.map, findings) : ownViews(source);
  if (views.size === 0) {
    const hint = options.map
      ? "The map names no tool that returns a body."
      : "It names no schemas; use --map to choose routes.";
    throw new Problem(`There is nothing to extract from ${source.catalog.title}. ${hint}`);
  }
  for (const finding of brokenFindings(brokenPartsOf(views.values()))) findings.push(finding);
  const names = fileNames(views.keys(), options.embed?.includes("ts") ? SETTINGS_FILES : []);
  const textOf = (name: string, notices: Finding[]) => {
    const view = views.get(name) as SchemaView;
    return schemaText(options.inline ? inlined(view, names.get(name) ?? name, notices) : view);
  };
  const files = [...names].map(([name, file]): ExtractedFile => {
    if (file !== `${name}.json`)
      findings.push({ rule: "file-renamed", severity: "info", message: `${quote(name)} is in ${file}.` });
    return { name: file, text: () => textOf(name, findings) };
  });
  if (options.embed?.includes("go")) {
    const text = goModule(names, options.goPackage ?? "schemas");
    files.push({ name: "schemas.go", text: () => text });
  }
  if (options.embed?.includes("ts")) {
    const texts = new Map([...names.keys()].map((name) => [name, () => textOf(name, [])]));
    const text = typeScriptModule(texts, Boolean(options.map));
    files.push({ name: "index.ts", text: () => text });
  }
  return { files, findings };
}

/** A tool for an operation that returns no body has no output schema. */
export function mappedViews(source: Source, map: ToolMap, findings: Finding[] = []): Map<string, SchemaView> {
  const views = new Map<string, SchemaView>();
  for (const [toolId, targets] of map) {
    const note = (rule: string, message: string) => findings.push({ rule, severity: "info", message, toolId });
    try {
      const operation = operationOfTargets(source, targets);
      if (operation && returnsNoBody(operation)) {
        note("no-output-schema", `${quote(targets[0] ?? "")} returns no body, so the tool has no output schema.`);
        continue;
      }
      const { view, notices } = outputSchemaOf(source, targets);
      for (const message of notices) note("root-not-object", message);
      views.set(toolId, view);
    } catch (error) {
      throw error instanceof Problem ? new Problem(`For the tool ${quote(toolId)}: ${messageOf(error)}`) : error;
    }
  }
  return views;
}

/** A list of MCP or MTP tools has no named schemas, so its tools' outputs stand in. */
function ownViews(source: Source): Map<string, SchemaView> {
  const { kind, schemas } = source.catalog;
  if (kind === "openapi" || kind === "schema")
    return new Map(schemas.map(({ name, at }) => [name, viewAt(source, at)]));
  const tools: Tool[] = source.catalog.tools;
  return new Map(
    tools.flatMap(({ id }) => {
      const view = viewOf(source, { tool: id, side: "output" });
      return view ? [[id, view] as const] : [];
    }),
  );
}

/** A part that cannot be read is written as "anything", which the user must hear of. */
export function brokenFindings(parts: SchemaObject[]): Finding[] {
  const distinct = new Map(parts.map((part) => [`${part.$at} ${part.$broken}`, part]));
  return [...distinct.values()].map(({ $broken = "", $at }) => ({
    rule: "broken-schema",
    severity: "warning",
    message: $broken,
    hint: "This part now allows any value.",
    schemaPointer: $at,
  }));
}

export function brokenPartsOf(views: Iterable<SchemaView>): SchemaObject[] {
  const parts: SchemaObject[] = [];
  const seen = new Set<Schema>();
  for (const view of views) forEachReached(view, (part) => part.$broken && parts.push(part), { seen });
  return parts;
}

function inlined(view: SchemaView, file: string, findings: Finding[]): SchemaView {
  const result = inline({ ...view, root: resolvedRoot(view) });
  const reasons = [
    ...(result.recursive.length > 0 ? [`${listOf(result.recursive, "and", 4)} (recursive)`] : []),
    ...(result.large.length > 0 ? [`${listOf(result.large, "and", 4)} (too large)`] : []),
  ];
  if (reasons.length > 0) {
    findings.push({
      rule: "reference-kept",
      severity: "info",
      message: `${file} still refers to ${reasons.join(", and to ")}.`,
    });
  }
  return result.view;
}
