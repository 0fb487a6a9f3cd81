import type { Command } from "commander";
import colors from "picocolors";
import { stringifyJson } from "../../app/core/json/text.ts";
import type { Tool } from "../../app/core/model.ts";
import { Problem } from "../../app/core/problem.ts";
import { typeLabel } from "../../app/core/schema/label.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { hasOutputSchema } from "../../app/core/sources/output-schema.ts";
import { schemaFindings, viewOf } from "../../app/core/sources/select.ts";
import { plural } from "../../app/core/text/phrases.ts";
import type { Session } from "../session/model.ts";
import { print, printJson, printSomeFindings, safeLine } from "./output.ts";
import { type SourceOptions, usingSource, withSourceOptions } from "./source.ts";

type Options = SourceOptions & { json?: boolean; snapshot?: string };

const WIDEST_COLUMN = 56;

export function define(command: Command): void {
  withSourceOptions(command)
    .option("--snapshot <file>", "save a live server's or program's definitions, as a source to commit")
    .option("--json", "print one JSON object")
    .action((words: string[], options: Options) => usingSource(words, options, (session) => list(session, options)));
}

const routeOf = (tool: Tool) => (tool.kind === "http" ? tool.route : undefined);

async function list(session: Session, options: Options): Promise<void> {
  const { source } = session;
  if (options.snapshot !== undefined) await saveSnapshot(session, options.snapshot);
  const { kind, title, version, format, schemas } = source.catalog;
  const tools: Tool[] = source.catalog.tools;
  const findings = [...source.catalog.findings, ...schemaFindings(source)];
  process.exitCode = findings.some(({ severity }) => severity === "error") ? 1 : 0;
  const names = schemas.map(({ name }) => name);
  if (options.json) {
    const summaries = tools.map((tool) => ({
      id: tool.id,
      route: routeOf(tool),
      title: tool.title,
      hasOutputSchema: hasOutputSchema(tool),
    }));
    return printJson({ kind, title, version, format, tools: summaries, schemas: names, findings });
  }

  print(`${colors.bold(safeLine([title, version].join(" ").trim()))} ${colors.dim(safeLine(format))}`);
  if (kind !== "schema") printSection(plural(tools.length, "tool"), toolLines(source, tools));
  if (names.length > 0) printSection(plural(names.length, "named schema"), names.map(safeLine));
  if (findings.length > 0) print();
  printSomeFindings(findings, source);
}

const printSection = (heading: string, lines: string[]) => print([`\n${colors.bold(heading)}`, ...lines].join("\n  "));

function toolLines(source: Source, tools: Tool[]): string[] {
  const cells = tools.map((tool) => [
    safeLine(tool.id),
    safeLine(routeOf(tool) === tool.id ? "" : (routeOf(tool) ?? "")),
  ]);
  const widths = [0, 1].map((column) =>
    cells.reduce((widest, row) => Math.max(widest, Math.min(row[column]?.length ?? 0, WIDEST_COLUMN)), 0),
  );
  return tools.map((tool, index) => {
    const view = viewOf(source, { tool: tool.id, side: "output" });
    const returns = view ? `→ ${safeLine(typeLabel(view, view.root))}` : colors.dim("no output schema");
    const padded = (cells[index] ?? []).map((cell, column) => cell.padEnd(widths[column] ?? 0));
    return [...padded.filter(Boolean), returns].join("  ");
  });
}

async function saveSnapshot({ source, origin }: Session, path: string): Promise<void> {
  const { kind } = source.catalog;
  if (kind !== "mcp" && kind !== "mtp")
    throw new Problem("--snapshot saves the definitions of an MCP server or an MTP program.");
  const [{ replaceFile }, { Masker }, { secretsOf }] = await Promise.all([
    import("../replace-file.ts"),
    import("../../app/core/secrets/masker.ts"),
    import("../../app/core/wire/origin-secrets.ts"),
  ]);
  const text = new Masker(secretsOf(origin)).schema(stringifyJson(source.valueAt(""), 2));
  await replaceFile(path, `${text}\n`).catch((error: NodeJS.ErrnoException) => {
    throw new Problem(`Could not write ${path} (${error.code}).`);
  });
}
