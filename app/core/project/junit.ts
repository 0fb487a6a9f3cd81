import type { Finding } from "../model.ts";
import type { CallResult } from "./report.ts";

/** What XML 1.0 cannot hold, even as a character reference. */
const FORBIDDEN = /[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff]/gu;

const escaped = (text: string) =>
  text.replace(FORBIDDEN, "\ufffd").replace(/[<>&"\r]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const attributes = (values: Record<string, string | number>) =>
  Object.entries(values)
    .map(([name, value]) => `${name}="${escaped(String(value)).replaceAll("\n", "&#10;")}"`)
    .join(" ");

const seconds = (results: CallResult[]) =>
  (results.reduce((sum, { elapsedMs = 0 }) => sum + elapsedMs, 0) / 1000).toFixed(3);

function lineOf({ severity, message, hint, dataPointers = [] }: Finding): string {
  const places = dataPointers.slice(0, 5).map((pointer) => pointer || "the whole value");
  return [`${severity}: ${message}`, places.length > 0 && `  at ${places.join(", ")}`, hint && `  ${hint}`]
    .filter(Boolean)
    .join("\n");
}

/** JUnit tells a test that found a fault from one that could not be made. */
const elementOf = ({ outcome }: CallResult) => (outcome === "failed" ? "error" : "failure");

function caseOf(result: CallResult): string {
  const { name, source, tool, passed, outcome, failure = "", findings } = result;
  const head = `<testcase ${attributes({ name, classname: `${source}.${tool}`, time: seconds([result]) })}`;
  if (passed) return `    ${head}/>`;
  const element = elementOf(result);
  const details = escaped(findings.map(lineOf).join("\n"));
  return `    ${head}>\n      <${element} ${attributes({ type: outcome, message: failure })}>${details}</${element}>\n    </testcase>`;
}

export function junitReport(name: string, results: CallResult[]): string {
  const count = (element: string) => results.filter((each) => !each.passed && elementOf(each) === element).length;
  const totals = attributes({
    name,
    tests: results.length,
    failures: count("failure"),
    errors: count("error"),
    time: seconds(results),
  });
  const lines = [
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    ...results.map(caseOf),
    "  </testsuite>",
    "</testsuites>",
  ];
  return `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join("\n")}\n`;
}
