import { fstatSync, writeFileSync } from "node:fs";
import colors from "picocolors";
import { stringifyJson } from "../../app/core/json/text.ts";
import type { Finding } from "../../app/core/model.ts";
import { plural } from "../../app/core/text/phrases.ts";
import type { Outcome, Verdict } from "../../app/core/verdict/model.ts";
import { formatFinding, type Locator, safe, safeLine } from "../terminal/format.ts";
import { clearLine, showLine } from "./progress-line.ts";

export { formatFinding, safe, safeLine };

let lost = false;
let printedJson = false;

/** Output that is cut is a job not done, whatever the command goes on to find. */
function reportLoss(error: NodeJS.ErrnoException): void {
  // A reader that leaves early, such as `head`, is no fault.
  if (lost || error.code === "EPIPE") return;
  lost = true;
  const isFull = ["ENOSPC", "EDQUOT", "EFBIG"].includes(error.code ?? "");
  printError(`The output is not complete: ${isFull ? "there is no room left where it goes" : error.message}.`);
  process.once("exit", () => {
    process.exitCode = 2;
  });
}

process.stdout.on("error", reportLoss);
// With nowhere left to complain, the exit code still tells.
process.stderr.on("error", () => {});

/** Node's stream for a file takes a short write for a whole one. */
const goesToFile = fstatSync(1).isFile();

/** Says what is under way, until anything is printed. */
export const showProgress = (text: string): void => showLine(safeLine(text));

export function write(output: string | Uint8Array, stream: NodeJS.WriteStream = process.stdout): void {
  clearLine();
  if (stream !== process.stdout || !goesToFile) return void stream.write(output);
  try {
    if (!lost) writeFileSync(1, output);
  } catch (error) {
    reportLoss(error as NodeJS.ErrnoException);
  }
}

/** Prints one line as it is. Text from outside goes through `safe` first. */
export const print = (text = ""): void => write(`${text}\n`);

/** JSON escapes most control characters itself; the rest get the same escapes, which keeps its value. */
export function printJson(value: unknown): void {
  printedJson = true;
  print(process.stdout.isTTY ? safe(stringifyJson(value, 2)) : stringifyJson(value, 2));
}

/** The one object of a `--json` command that could not do its job, unless it has printed its own. */
export function printFailure(reason: string, why: Finding[] = []): void {
  const findings = why.length > 0 ? why : [{ rule: "command-failed", severity: "error", message: reason }];
  if (!printedJson) printJson({ outcome: "failed", reason, findings });
}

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
