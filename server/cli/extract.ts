import { basename, resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { goPackageFor } from "../../app/core/export/embed.ts";
import { extract } from "../../app/core/export/extract.ts";
import type { ToolMap } from "../../app/core/export/mapping.ts";
import type { Finding, Severity } from "../../app/core/model.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { plural } from "../../app/core/text/phrases.ts";
import { applyPlan, type Plan, planFolder } from "./extract-folder.ts";
import { print, printFindings, printJson, safeLine, showProgress } from "./output.ts";
import { type SourceOptions, usingSource, withSourceOptions } from "./source.ts";
import { loadToolMap, MAP_HELP } from "./tool-map.ts";

type Language = "go" | "ts";
type Options = SourceOptions & {
  out?: string;
  toolList?: string;
  map?: string;
  inline?: boolean;
  embed?: Language[];
  package?: string;
  check?: boolean;
  json?: boolean;
};

type FolderOptions = Options & { out: string };

function addLanguage(language: string, earlier: Language[] = []): Language[] {
  if (language === "go" || language === "ts") return [...earlier, language];
  throw new InvalidArgumentError("Choose go or ts.");
}

export function define(command: Command): void {
  withSourceOptions(command)
    .option("--out <folder>", "where the files go")
    .option("--tool-list <file>", "write a whole MCP tool list, for every operation or for the map's tools")
    .option("--map <file>", `write one MCP output schema for each tool: ${MAP_HELP}`)
    .option("--inline", "remove $ref, except in cycles and where a schema would grow too large")
    .option("--embed <language>", "add a module that looks a schema up by name: go or ts (repeatable)", addLanguage)
    .option("--package <name>", "the Go package (default: the folder's name)")
    .option("--check", "write nothing, and exit 1 if the files are stale")
    .option("--json", "print { files, toolList, findings }")
    .action(async (words: string[], options: Options) => {
      const { out, toolList: listPath } = options;
      if (out === undefined && (listPath === undefined || options.embed)) {
        throw new Problem(options.embed ? "--embed goes with --out." : "Give --out FOLDER, or --tool-list FILE.");
      }
      const map = await loadToolMap(options.map);
      await usingSource(words, options, async ({ source }) => {
        showProgress("Extracting the schemas");
        const folder = out === undefined ? undefined : await extractFolder(source, { ...options, out }, map);
        const list =
          listPath === undefined
            ? undefined
            : await (await import("./extract-tool-list.ts")).extractToolList(source, listPath, { ...options, map });
        // Both read the same schemas, and say the same of them.
        const all = [...(folder?.findings ?? []), ...(list?.findings ?? [])];
        const findings = [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
        if (findings.some(({ severity }) => severity === "error")) process.exitCode = 1;
        const files = [...(folder?.files ?? []), ...(listPath === undefined ? [] : [listPath])];
        if (options.json) return printJson({ files, toolList: list?.toolList, findings });
        printFindings(findings, source);
        for (const part of [folder, list]) if (part) print(safeLine(part.summary));
      });
    });
}

async function extractFolder(source: Source, options: FolderOptions, map: ToolMap | undefined) {
  const goPackage = options.package ?? goPackageFor(basename(resolve(options.out)));
  const { files, findings: notes } = extract(source, { ...options, map, goPackage });
  const plan = await inFolder(options, () => planFolder(options.out, files, showProgress));
  const findings = [...notes, ...(options.check ? staleness(plan) : editedFiles(plan))];
  if (!options.check) await inFolder(options, () => applyPlan(options.out, plan, showProgress));
  return { files: files.map(({ name }) => name), findings, summary: summaryOf(plan, options) };
}

async function inFolder<T>({ out }: FolderOptions, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new Problem(`Could not use the folder ${out}: ${messageOf(error)}`);
  }
}

const finding = (severity: Severity, rule: string, message: string): Finding => ({ rule, severity, message });

const STALE = {
  missing: "is missing",
  stale: "is out of date",
  edited: "was edited after it was written",
  foreign: "differs, and was not written by extract",
};

const staleness = ({ files, leftOver }: Plan): Finding[] => [
  ...files.flatMap(({ name, state }) =>
    state === "current" ? [] : finding("error", "stale-file", `${name} ${STALE[state]}.`),
  ),
  ...leftOver.map(({ name }) => finding("error", "stale-file", `${name} is no longer extracted.`)),
];

const editedFiles = ({ files, leftOver }: Plan): Finding[] => [
  ...files
    .filter(({ state }) => state === "edited")
    .map(({ name }) => finding("warning", "edited-file", `${name} had been edited, and was written again.`)),
  ...leftOver
    .filter(({ edited }) => edited)
    .map(({ name }) =>
      finding("warning", "edited-file", `${name} is no longer extracted. It was edited, so it stays.`),
    ),
];

function summaryOf({ files, leftOver }: Plan, { out, check }: FolderOptions): string {
  const changed = files.filter(({ state }) => state !== "current").length;
  const removed = leftOver.filter(({ edited }) => check || !edited).length;
  if (changed + removed === 0) return `${out} is up to date: ${plural(files.length, "file")}.`;
  if (check) return `${out} has ${plural(changed + removed, "stale file")}. Run the same command without --check.`;
  const rest = [
    files.length > changed ? `, ${files.length - changed} unchanged` : "",
    removed > 0 ? `, ${removed} removed` : "",
  ];
  return `Wrote ${plural(changed, "file")} to ${out}${rest.join("")}.`;
}
