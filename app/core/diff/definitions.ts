import { cached } from "../cached.ts";
import { checkSource } from "../lint/check.ts";
import { httpFindings } from "../lint/http.ts";
import type { Finding, Place, Tool } from "../model.ts";
import type { Source } from "../sources/load.ts";
import { schemaPlaces } from "../sources/schema-places.ts";
import type { Change } from "./comparison.ts";
import type { Written } from "./written.ts";

/** The errors of `check` that the new version has and the old had not. Clients refuse the tool, or the whole list. */
export function newDefinitionErrors(before: Source, after: Source, written?: Written): Change[] {
  const errors = findingsIn(after, written).filter(({ severity }) => severity === "error");
  if (errors.length === 0) return [];
  // Places move, so a fault is known by its words. Each old one excuses one new one, that at its own place first.
  const olds = new Map<string, (Place | undefined)[]>();
  const alike = ({ rule, message, toolId }: Finding) =>
    cached(olds, [rule, message, after.catalog.kind === "openapi" ? "" : toolId].join("\n"), () => []);
  for (const finding of checkSource(before).findings) alike(finding).push(finding.schemaPointer);
  const excuses = (finding: Finding, index: number) => index >= 0 && alike(finding).splice(index, 1).length > 0;
  return errors
    .filter((finding) => !excuses(finding, alike(finding).indexOf(finding.schemaPointer)))
    .filter((finding) => !excuses(finding, 0))
    .map(({ message, hint, schemaPointer, toolId }) => ({
      rule: "definition-error",
      severity: "error",
      text: `has a new error: ${message.replace(/\.$/, "")}`,
      hint,
      at: schemaPointer,
      toolIds: toolId === undefined ? undefined : [toolId],
    }));
}

/** Of a description, only the schemas that were touched are read: converting them all would double the time. */
function findingsIn(source: Source, written?: Written): Finding[] {
  const { catalog } = source;
  if (catalog.kind !== "openapi" || !written) return checkSource(source).findings;
  const tools: Tool[] = catalog.tools;
  const library = source.libraryAt("");
  for (const place of [...catalog.schemas.map(({ at }) => at), ...tools.flatMap(schemaPlaces)]) {
    if (!written.isAlikeItself(place)) library.view(place, "output");
  }
  const known = new Set(catalog.findings.map(({ schemaPointer }) => schemaPointer));
  const inSchemas = library.findings().filter(({ schemaPointer }) => !known.has(schemaPointer));
  return [...catalog.findings, ...httpFindings(catalog), ...inSchemas];
}
