import { type JunitCase, junitXml } from "../report/junit.ts";
import type { CallResult } from "./report.ts";

function caseOf({ name, source, tool, passed, outcome, failure = "", findings, elapsedMs }: CallResult): JunitCase {
  const element = outcome === "failed" ? "error" : "failure";
  const result = passed ? undefined : ({ element, type: outcome, message: failure, findings } as const);
  return { name, classname: `${source}.${tool}`, elapsedMs, result };
}

export const junitReport = (name: string, results: CallResult[]): string => junitXml(name, results.map(caseOf));
