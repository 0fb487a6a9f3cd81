import { cached } from "../cached.ts";
import type { Finding } from "../model.ts";
import { type Cause, isNewFault, type Report } from "./model.ts";

/** JUnit tells a test that found a fault (`failure`) from one that could not be made (`error`). */
export type JunitCase = {
  name: string;
  classname: string;
  elapsedMs?: number;
  result?: { element: "failure" | "error" | "skipped"; type?: string; message: string; findings?: Finding[] };
};

/** What XML 1.0 cannot hold, even as a character reference. */
const FORBIDDEN = /[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff]/gu;

const escaped = (text: string) =>
  text.replace(FORBIDDEN, "\ufffd").replace(/[<>&"\r]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const attributes = (values: Record<string, string | number | undefined>) =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}="${escaped(String(value)).replaceAll("\n", "&#10;")}"`)
    .join(" ");

const seconds = (cases: JunitCase[]) =>
  (cases.reduce((sum, { elapsedMs = 0 }) => sum + elapsedMs, 0) / 1000).toFixed(3);

function lineOf({ severity, message, hint, dataPointers = [] }: Finding): string {
  const places = dataPointers.slice(0, 5).map((pointer) => pointer || "the whole value");
  return [`${severity}: ${message}`, places.length > 0 && `  at ${places.join(", ")}`, hint && `  ${hint}`]
    .filter(Boolean)
    .join("\n");
}

function caseOf(each: JunitCase): string {
  const head = `<testcase ${attributes({ name: each.name, classname: each.classname, time: seconds([each]) })}`;
  if (!each.result) return `    ${head}/>`;
  const { element, type, message, findings = [] } = each.result;
  const details = escaped(findings.map(lineOf).join("\n"));
  return `    ${head}>\n      <${element} ${attributes({ type, message })}>${details}</${element}>\n    </testcase>`;
}

export function junitXml(name: string, cases: JunitCase[]): string {
  const count = (element: string) => cases.filter(({ result }) => result?.element === element).length;
  const totals = { name, tests: cases.length, failures: count("failure"), errors: count("error") };
  const time = seconds(cases);
  const lines = [
    `<testsuites ${attributes({ ...totals, time })}>`,
    `  <testsuite ${attributes({ ...totals, skipped: count("skipped") || undefined, time })}>`,
    ...cases.map(caseOf),
    "  </testsuite>",
    "</testsuites>",
  ];
  return `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join("\n")}\n`;
}

/** One case for each tool. Only faults outside the baseline fail it. */
export function junitOfReport(name: string, { tools, findings }: Report): string {
  const faults = new Map<string, Cause[]>();
  for (const cause of findings.filter(isNewFault))
    for (const id of cause.toolIds) cached(faults, id, () => []).push(cause);
  const cases = tools.map(({ id, outcome, reason = "" }): JunitCase => {
    const own = faults.get(id);
    const element = outcome === "failed" ? "error" : "failure";
    const message = own?.[0]?.message ?? reason;
    if (own) return { name: id, classname: name, result: { element, type: outcome, message, findings: own } };
    const wasChecked = outcome === "valid" || outcome === "invalid";
    return { name: id, classname: name, result: wasChecked ? undefined : { element: "skipped", message } };
  });
  return junitXml(name, cases);
}
