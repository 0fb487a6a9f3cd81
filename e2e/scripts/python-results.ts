// Gives results with one field changed to Outshape and to the Python SDK's client. Usage: npm run python-results -- PYTHON
import { disagreement, resultCases } from "../../app/core/lint/testing/result-cases.ts";
import { isStateless } from "../../app/core/mcp/messages.ts";
import { pythonFates } from "./python-fates.ts";

const python = process.argv[2];
if (!python) throw new Error("Name a Python that has the package mcp.");

// Its first major version does not speak the stateless revisions.
const cases = [...resultCases(false), ...resultCases()].filter(({ protocol }) => !isStateless(protocol));
const fates = pythonFates(python, cases);
let failed = 0;
for (const [index, each] of cases.entries()) {
  const wrong = await disagreement("sdk-python", each, fates[index]);
  if (!wrong) continue;
  failed += 1;
  console.log(wrong);
}
const refused = fates.filter((fate) => fate !== "passes").length;
console.log(`The client refused ${refused} of ${cases.length}.\n${cases.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 || refused === 0 ? 1 : 0;
