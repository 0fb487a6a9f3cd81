// Text for a terminal. Nothing here prints it.

import colors from "picocolors";
import type { Finding, Place, Severity } from "../../app/core/model.ts";
import { listOf, plural } from "../../app/core/text/phrases.ts";

/** Every control character but the tab and the line feed, and the marks that reorder text. */
const CONTROLS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text from outside, with its control characters spelled out, so that it cannot steer the terminal. */
export const safe = (text: string): string =>
  text.replaceAll("\r\n", "\n").replace(CONTROLS, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);

export const safeLine = (text: string): string => safe(text.replace(/\s*\n\s*/g, " "));

const SEVERITY_COLORS: Record<Severity, (text: string) => string> = {
  error: colors.red,
  warning: colors.yellow,
  info: colors.blue,
};

/** Names the file and line of a place. A `Source` is one. */
export type Locator = { describePlace(place: Place): string };

function placesOf({ dataPointers = [], count = dataPointers.length }: Finding): string {
  const shown = dataPointers.slice(0, 3).map((pointer) => pointer || "the whole value");
  return listOf(count > shown.length ? [...shown, plural(count - shown.length, "more place")] : shown, "and");
}

export function formatFinding(finding: Finding, source?: Locator): string {
  const { severity, rule, message, hint, toolId, schemaPointer } = finding;
  const details = [
    ["tool", toolId],
    ["at", placesOf(finding)],
    ["schema", schemaPointer === undefined ? undefined : (source?.describePlace(schemaPointer) ?? schemaPointer)],
    ["hint", hint],
  ];
  return [
    `${SEVERITY_COLORS[severity](severity)} ${safeLine(message)} ${colors.dim(`[${rule}]`)}`,
    ...details.flatMap(([label = "", text]) => (text ? [`  ${colors.dim(label.padEnd(6))} ${safeLine(text)}`] : [])),
  ].join("\n");
}
