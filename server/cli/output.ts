import colors from "picocolors";
import { stringifyJson } from "../../app/core/json/text.ts";
import type { Finding } from "../../app/core/model.ts";
import { plural } from "../../app/core/text/phrases.ts";
import type { Outcome, Verdict } from "../../app/core/verdict/model.ts";
import { formatFinding, type Locator, safe, safeLine } from "../terminal/format.ts";
import { clearLine, showLine } from "./progress-line.ts";

export { formatFinding, safe, safeLine };

// A reader that leaves early, such as `head`, is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

/** Says what is under way, until anything is printed. */
export const showProgress = (text: string): void => showLine(safeLine(text));

export function write(output: string | Uint8Array, stream: NodeJS.WriteStream = process.stdout): void {
  clearLine();
  stream.write(output);
}

/** Prints one line as it is. Text from outside goes through `safe` first. */
export const print = (text = ""): void => write(`${text}\n`);

/** JSON escapes most control characters itself; the rest get the same escapes, which keeps its value. */
export const printJson = (value: unknown): void =>
  print(process.stdout.isTTY ? safe(stringifyJson(value, 2)) : stringifyJson(value, 2));

export const printError = (message: string): void => write(`outshape: ${safe(message)}\n`, process.stderr);

export function printFindings(findings: Finding[], source?: Locator): void {
  for (const finding of findings) print(formatFinding(finding, source));
}

/** Of each rule. A slip that a generator makes once, it makes hundreds of times. */
export const MOST_PRINTED = 10;

export function printSomeFindings(findings: Finding[], source: Locator): void {
  const counts = new Map<string, number>();
  const count = (rule: string) => counts.set(rule, (counts.get(rule) ?? 0) + 1).get(rule) ?? 0;
  printFindings(
    findings.filter(({ rule }) => count(rule) <= MOST_PRINTED),
    source,
  );
  for (const [rule, all] of counts) {
    const more = plural(all - MOST_PRINTED, "more finding");
    if (all > MOST_PRINTED) print(colors.dim(`${more} of [${rule}]; outshape check --all prints them.`));
  }
}

const OUTCOME_COLORS: Record<Outcome, (text: string) => string> = {
  valid: colors.green,
  invalid: colors.red,
  unchecked: colors.yellow,
  "tool-error": colors.magenta,
  failed: colors.red,
};

export function printVerdict({ outcome, reason, findings }: Verdict, source?: Locator): void {
  const faults = findings.filter((finding) => finding.severity === "error").length;
  const detail = outcome === "invalid" ? plural(faults, "fault") : reason;
  print(colors.bold(OUTCOME_COLORS[outcome](outcome)) + (detail ? `: ${safe(detail)}` : ""));
  // The verdict's line has said these already.
  printFindings(
    findings.filter((finding) => finding.message !== reason || finding.hint).map(({ toolId: _, ...rest }) => rest),
    source,
  );
}
