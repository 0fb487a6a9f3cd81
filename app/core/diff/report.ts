import { stringifyJson } from "../json/text.ts";
import { listOf } from "../text/phrases.ts";
import type { DiffFinding } from "./findings.ts";

/** Which version takes an example. */
export function verdictsOn({
  acceptedBy,
  byTag,
  byFormat,
}: Pick<DiffFinding, "acceptedBy" | "byTag" | "byFormat">): string {
  const refusedBy = acceptedBy === "old" ? "new" : "old";
  return `the ${acceptedBy} version accepts it, and the ${refusedBy} refuses it${byTag ? ", by the discriminator" : byFormat ? ", by its format" : ""}`;
}

/** The changes as plain text, with every tool and field that each touches. */
export function reportOf(findings: DiffFinding[]): string {
  return findings.map((finding) => `${linesOf(finding).join("\n  ")}\n`).join("");
}

function linesOf(finding: DiffFinding): string[] {
  const { severity, message, rule, toolId, toolIds = toolId ? [toolId] : [], toolCount = 0, example } = finding;
  const more = toolCount - toolIds.length;
  const tools = more > 0 ? [...toolIds, `${more} more`] : toolIds;
  const details = [
    [tools.length > 1 ? "tools" : "tool", listOf(tools, "and", Infinity)],
    ["also at", finding.alsoAt?.join(", ")],
    ["schema", finding.schemaPointer],
    ["hint", finding.toolIds ? undefined : finding.hint],
    ["example", example === undefined ? undefined : `${stringifyJson(example)} (${verdictsOn(finding)})`],
  ];
  return [
    `${severity}: ${message} [${rule}]`,
    ...details.flatMap(([label, text]) => (text ? `${label}: ${text}` : [])),
  ];
}
