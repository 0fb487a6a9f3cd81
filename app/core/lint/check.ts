import { cached } from "../cached.ts";
import { own, setOwn } from "../json/value.ts";
import type { Finding, Place, Tool } from "../model.ts";
import type { Source } from "../sources/load.ts";
import { schemaFindings } from "../sources/select.ts";
import { contradictionFindings } from "./contradictions.ts";
import { httpFindings } from "./http.ts";
import { mcpFindings, rootKeywordFindings } from "./mcp.ts";
import type { CheckReport, Tally } from "./model.ts";
import { mtpFindings } from "./mtp.ts";
import { overviewOf } from "./overview.ts";
import { isWithin } from "./places.ts";

const SEVERITIES = ["error", "warning", "info"];

/** The faults in a source's definitions, worst first. `more` joins findings that were made apart, such as of examples. */
export function checkSource(source: Source, more: Finding[] = []): CheckReport {
  const { catalog } = source;
  const tools: Tool[] = catalog.tools;
  const toolAround = ownerAmong(tools.map(({ at, id }) => [at, id]));
  const schemaAround = ownerAmong(catalog.schemas.map(({ at, name }) => [at, name]));

  const withTool = (findings: Finding[]) =>
    findings.map((finding) => ({ ...finding, toolId: finding.toolId ?? toolAround(finding.schemaPointer) }));

  const ofDialect = withTool(schemaFindings(source));
  const atRoots = catalog.kind === "mcp" ? rootKeywordFindings(source, catalog.tools, catalog.protocol) : [];
  const found = withTool([
    ...catalog.findings,
    ...oneForEachPlace([...kindFindings(source), ...unlessMarked(withTool(atRoots), ofDialect)], ofDialect),
    ...contradictionFindings(source),
    ...more.filter((finding) => !isNote(finding)),
  ]);
  const owned = [...found, ...unlessMarked(more.filter(isNote), found)]
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
    .map((finding) => ({ ...finding, schema: schemaAround(finding.schemaPointer) }));
  return {
    findings: owned,
    overview: overviewOf(source),
    byTool: tallies(owned, ({ toolId }) => toolId),
    bySchema: tallies(owned, ({ schema }) => schema),
  };
}

function kindFindings(source: Source): Finding[] {
  const { catalog } = source;
  if (catalog.kind === "mcp") return mcpFindings(source, catalog.tools, catalog.protocol);
  if (catalog.kind === "mtp") return mtpFindings(source, catalog.tools);
  return catalog.kind === "openapi" ? httpFindings(catalog) : [];
}

/** The protocol and the dialect may both object to one value. The protocol's word stands, unless it is the milder. */
function oneForEachPlace(ofProtocol: Finding[], ofDialect: Finding[]): Finding[] {
  const errorsIn = (findings: Finding[]) =>
    new Set(findings.filter(({ severity }) => severity === "error").map(({ schemaPointer }) => schemaPointer));
  const [protocolErrors, dialectErrors] = [errorsIn(ofProtocol), errorsIn(ofDialect)];
  return [
    ...ofProtocol.filter(({ severity, schemaPointer }) => severity === "error" || !dialectErrors.has(schemaPointer)),
    ...ofDialect.filter(({ schemaPointer }) => !protocolErrors.has(schemaPointer)),
  ];
}

const isNote = ({ rule }: Finding) => rule === "sdk-client";

/** Leaves out those about a part of a tool that an error among the others marks already. */
function unlessMarked(spare: Finding[], others: Finding[]): Finding[] {
  const errors = new Map<string | undefined, (Place | undefined)[]>();
  for (const { severity, toolId, schemaPointer } of others)
    if (severity === "error") cached(errors, toolId, () => []).push(schemaPointer);
  return spare.filter(
    ({ toolId, schemaPointer: at }) => !errors.get(toolId)?.some((place) => isWithin(place, at) || isWithin(at, place)),
  );
}

/** Finds the innermost of some places that holds a given one. */
function ownerAmong(owners: [Place, string][]): (place: Place | undefined) => string | undefined {
  const names = new Map(owners);
  return (place) => {
    for (let at = place; at !== undefined; at = at.includes("/") ? at.slice(0, at.lastIndexOf("/")) : undefined) {
      if (names.has(at)) return names.get(at);
    }
    return undefined;
  };
}

function tallies<T extends Finding>(findings: T[], ownerOf: (finding: T) => string | undefined): Record<string, Tally> {
  const result: Record<string, Tally> = {};
  for (const finding of findings) {
    const owner = ownerOf(finding);
    if (owner === undefined || finding.severity === "info") continue;
    const tally = own(result, owner) ?? { errors: 0, warnings: 0 };
    tally[finding.severity === "error" ? "errors" : "warnings"] += 1;
    setOwn(result, owner, tally);
  }
  return result;
}
