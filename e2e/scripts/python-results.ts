// Gives results and tool lists with one field changed to Outshape and to the Python SDK's client.
// Usage: npm run python-results -- PYTHON [results|tools]
import { disagreement, resultCases } from "../../app/core/lint/testing/result-cases.ts";
import type { Fate, Script } from "../../app/core/lint/testing/sdk-clients.ts";
import { toolCases, toolDisagreement } from "../../app/core/lint/testing/tool-cases.ts";
import { isStateless } from "../../app/core/mcp/messages.ts";
import { pythonFates, sdkVersion } from "./python-fates.ts";

const [python, only] = process.argv.slice(2);
if (!python) throw new Error("Name a Python that has the package mcp.");
const version = sdkVersion(python);
const major = Number.parseInt(version, 10);

async function hold<T extends Script>(kind: string, all: T[], judge: (each: T, fate: Fate) => Promise<unknown>) {
  if (only && only !== kind) return;
  // The first major version does not speak the stateless revisions.
  const cases = all.filter(({ protocol }) => major > 1 || !isStateless(protocol));
  const fates = pythonFates(python, cases);
  const wrong = [];
  for (const [index, each] of cases.entries()) wrong.push(await judge(each, fates[index]));
  const failures = wrong.filter(Boolean);
  for (const failure of failures) console.log(failure);
  const refused = fates.filter((fate) => fate !== "passes").length;
  console.log(`Of ${cases.length} ${kind}, mcp ${version} refused ${refused}.`);
  console.log(`${cases.length - failures.length} passed, ${failures.length} failed`);
  if (failures.length > 0 || refused === 0) process.exitCode = 1;
}

// The notes beside a verdict are about version 1.
if (major === 1)
  await hold("results", [...resultCases(false), ...resultCases()], (each, fate) =>
    disagreement("sdk-python", each, fate),
  );
await hold("tools", [...toolCases(false), ...toolCases()], (each, fate) =>
  toolDisagreement("sdk-python", each, fate, major),
);
