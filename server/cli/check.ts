import { type Command, InvalidArgumentError } from "commander";
import colors from "picocolors";
import { EXAMPLES_LIMIT_MS, examplesStopped } from "../../app/core/lint/examples-limit.ts";
import type { CheckReport, Overview } from "../../app/core/lint/model.ts";
import {
  CLIENT_IDS,
  CLIENTS,
  type ClientId,
  COMMON_CLIENT_IDS,
  effectOn,
  type Portability,
} from "../../app/core/lint/portability/clients.ts";
import type { Finding } from "../../app/core/model.ts";
import { Problem } from "../../app/core/problem.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { didYouMean } from "../../app/core/text/nearest.ts";
import { listOf, plural } from "../../app/core/text/phrases.ts";
import { withinTimeLimit } from "../session/time-limit.ts";
import { MOST_PRINTED, print, printFindings, printJson, printSomeFindings, safeLine, showProgress } from "./output.ts";
import { type SourceOptions, usingSource, withSourceOptions } from "./source.ts";

type Options = SourceOptions & { client?: ClientId[]; json?: boolean; all?: boolean };

export function define(command: Command): void {
  withSourceOptions(command)
    .option("--client <name>", `what this client refuses is an error; repeatable: ${CLIENT_IDS.join(", ")}`, addClients)
    .option("--all", `print every client, and every finding past the first ${MOST_PRINTED} of each rule`)
    .option("--json", "print one JSON object")
    .action((words: string[], options: Options) => usingSource(words, options, ({ source }) => check(source, options)));
}

function addClients(names: string, before: ClientId[] = []): ClientId[] {
  const added = names.split(",").map((name) => {
    const client = CLIENT_IDS.find((id) => id === name.trim().toLowerCase());
    if (!client)
      throw new InvalidArgumentError(`The clients are ${CLIENT_IDS.join(", ")}.${didYouMean(name, CLIENT_IDS)}`);
    return client;
  });
  return [...new Set([...before, ...added])];
}

async function check(source: Source, { client: clients = [], json, all }: Options): Promise<void> {
  showProgress("Checking the definitions and their examples");
  const [{ checkSource }, { portability, findings }, examples] = await Promise.all([
    import("../../app/core/lint/check.ts"),
    clientsView(source, clients),
    exampleFindings(source),
  ]);
  const report = checkSource(source, [...examples, ...findings]);
  process.exitCode = report.findings.some(({ severity }) => severity === "error") ? 1 : 0;
  if (json) return printJson({ findings: report.findings, overview: report.overview, portability });

  printReport(report, source, all);
  if (portability && clients.length === 0) printPortability(portability, all);
  const count = (severity: string) =>
    plural(report.findings.filter((finding) => finding.severity === severity).length, severity);
  print(colors.bold(`${count("error")}, ${count("warning")}`));
}

async function clientsView(source: Source, clients: ClientId[]) {
  if (source.catalog.kind !== "mcp" && clients.length === 0) return { findings: [] };
  const { clientFindings, portabilityOf, sdkNotes } = await import("../../app/core/lint/portability/table.ts");
  const portability = portabilityOf(source);
  const asked = clients.flatMap((client) => clientFindings(portability, client));
  return { portability, findings: [...asked, ...sdkNotes(source, portability)] };
}

async function exampleFindings(source: Source): Promise<Finding[]> {
  if (source.catalog.kind === "mcp") return [];
  const { checkExamples } = await import("../../app/core/lint/examples.ts");
  try {
    return withinTimeLimit(() => checkExamples(source), EXAMPLES_LIMIT_MS);
  } catch (error) {
    if (error instanceof Problem) return [examplesStopped(error.message)];
    throw error;
  }
}

function printReport({ findings, overview }: CheckReport, source: Source, all?: boolean): void {
  if (all) printFindings(findings, source);
  else printSomeFindings(findings, source);
  if (findings.length > 0) print();
  if (overview.tools > 0) printOverview(overview);
}

function printOverview({ tools, withSchema, withoutSchema, saysNothing }: Overview): void {
  print(`${withSchema} of ${plural(tools, "tool")} ${withSchema === 1 ? "has" : "have"} an output schema.`);
  const names = (ids: string[]) => safeLine(listOf(ids, "and"));
  if (withoutSchema.length > 0 && withSchema > 0) print(`  ${colors.dim("no schema   ")} ${names(withoutSchema)}`);
  if (saysNothing.length > 0) print(`  ${colors.dim("says nothing")} ${names(saysNothing)}`);
}

const COUNTED = {
  "blocks-all": (count: number) => `the whole list fails over ${plural(count, "tool")}`,
  refuses: (count: number) => `${count} refused`,
  changes: (count: number) => `${count} changed`,
  reported: (count: number) => `${count} reported by users`,
};

function printPortability({ tools, rules }: Portability, all?: boolean): void {
  const rows = CLIENT_IDS.map((client) => {
    const effects = tools.map(({ hits }) => effectOn(client, hits, rules));
    const words = Object.entries(COUNTED).flatMap(([effect, say]) => {
      const count = effects.filter((each) => each === effect).length;
      return count > 0 ? say(count) : [];
    });
    return { client, words };
  }).filter(({ words }) => words.length > 0);
  const shown = rows.filter(({ client }) => all || COMMON_CLIENT_IDS.includes(client));
  if (shown.length > 0) print("Tools that some clients would refuse or change (--client NAME says why):");
  else if (tools.length > 0) print("No tool trips a known rule of the common clients.");
  for (const { client, words } of shown)
    print(`  ${client.padEnd(15)} ${colors.dim(CLIENTS[client].padEnd(19))} ${words.join(", ")}`);
  if (shown.length < rows.length) print(colors.dim("--all adds the strict modes and the less common clients."));
}
