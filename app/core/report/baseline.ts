// The faults that a team has accepted for now, so that CI fails only on new ones.
import { cached } from "../cached.ts";
import { parseJson, stringifyJson } from "../json/text.ts";
import { asArray, asObject, asText } from "../json/value.ts";
import { Problem } from "../problem.ts";
import { withoutByteOrderMark } from "../text/document.ts";
import { type Cause, isReached, type Report } from "./model.ts";

const VERSION = 1;

/** The tools of each cause, by its name. */
export type Baseline = Map<string, Set<string>>;

export function parseBaseline(text: string): Baseline {
  const { outshapeBaseline: version, causes } = asObject(parseJson(withoutByteOrderMark(text)));
  if (typeof version === "number" && version > VERSION)
    throw new Problem(`It has version ${version}, which needs a newer Outshape.`);
  if (version !== VERSION || !Array.isArray(causes)) throw new Problem("It is not an Outshape baseline.");
  const baseline: Baseline = new Map();
  for (const [index, entry] of causes.map(asObject).entries()) {
    const name = asText(entry.cause);
    if (name === undefined) throw new Problem(`Entry ${index + 1} names no cause.`);
    addTo(
      baseline,
      name,
      asArray(entry.tools).flatMap((tool) => asText(tool) ?? []),
    );
  }
  return baseline;
}

export function baselineText(baseline: Baseline): string {
  const causes = [...baseline.keys()]
    .sort()
    .map((cause) => ({ cause, tools: [...(baseline.get(cause) ?? [])].sort() }));
  return `${stringifyJson({ outshapeBaseline: VERSION, causes }, 2)}\n`;
}

function addTo(baseline: Baseline, name: string, tools: Iterable<string>): void {
  for (const tool of tools) cached(baseline, name, () => new Set()).add(tool);
  cached(baseline, name, () => new Set());
}

/** The less a name says of its place, the more of the cause's tools must be listed with it. */
function isKnown(baseline: Baseline, { name, anchor, toolIds }: Cause): boolean {
  const tools = baseline.get(name);
  if (!tools || anchor === "place") return tools !== undefined;
  return anchor === "copy" ? toolIds.some((id) => tools.has(id)) : toolIds.every((id) => tools.has(id));
}

const faultsOf = ({ findings }: Report) => findings.filter(({ severity }) => severity === "error");

/** The tools that could not show whether their faults remain. */
const silentTools = ({ tools }: Report) => new Set(tools.filter((tool) => !isReached(tool)).map(({ id }) => id));

/** Marks the known causes, puts the new ones first, and lists those that are gone. */
export function withBaseline(report: Report, baseline: Baseline): Report {
  const faults = faultsOf(report).map((cause) => ({ ...cause, known: isKnown(baseline, cause) }));
  const found = new Set(faults.map(({ name }) => name));
  const silent = silentTools(report);
  const isGone = ([name, tools]: [string, Set<string>]) => !found.has(name) && ![...tools].some((id) => silent.has(id));
  return {
    ...report,
    findings: [
      ...faults.sort((a, b) => Number(a.known) - Number(b.known)),
      ...report.findings.filter(({ severity }) => severity !== "error"),
    ],
    gone: report.stopped ? [] : [...baseline].filter(isGone).map(([name]) => name),
  };
}

/** The report's faults, with the earlier entries of tools that did not run, or all of them if it stopped early. */
export function accepted(report: Report, earlier: Baseline = new Map()): Baseline {
  const silent = silentTools(report);
  const baseline: Baseline = new Map();
  for (const [name, tools] of earlier) {
    const kept = [...tools].filter((id) => report.stopped || silent.has(id));
    if (kept.length > 0) addTo(baseline, name, kept);
  }
  for (const { name, toolIds } of faultsOf(report)) addTo(baseline, name, toolIds);
  return baseline;
}
