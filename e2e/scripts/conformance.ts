// Runs the client scenarios of the official conformance suite through Outshape's MCP runner, on loopback.
// Usage: OUTSHAPE_NODE22=/path/to/node npm run conformance [-- SCENARIO...]
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import spawn from "cross-spawn";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The latest release, and the first that has the scenarios of 2026-07-28. Each known failure has its reason. */
const RELEASES: Record<string, Record<string, string>> = {
  "0.1.16": {
    "auth/2025-03-26-oauth-metadata-backcompat":
      "its mock names another issuer than the one asked, which RFC 8414 forbids",
  },
  "0.2.0-alpha.12": {},
};

const node = process.env.OUTSHAPE_NODE22 ?? process.execPath;
const home = process.env.OUTSHAPE_CONFORMANCE_DIR ?? join(ROOT, "node_modules", ".cache", "conformance");
const wanted = process.argv.slice(2);

function run(command: string, args: string[], cwd = ROOT) {
  const { status, stdout, stderr, error } = spawn.sync(command, args, { cwd, encoding: "utf8" });
  return { ok: status === 0, output: error?.message ?? stdout + stderr };
}

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

function installed(version: string): string {
  const folder = join(home, version);
  const program = join(folder, "node_modules", "@modelcontextprotocol", "conformance", "dist", "index.js");
  if (existsSync(program)) return program;
  mkdirSync(folder, { recursive: true });
  const flags = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"];
  const { ok, output } = run("npm", ["install", ...flags, `@modelcontextprotocol/conformance@${version}`], folder);
  return ok ? program : fail(output);
}

/** Returns how many scenarios did not end as expected. */
function check(version: string, exceptions: Record<string, string>): number {
  const program = installed(version);
  const suite = (...args: string[]) =>
    run(node, ["--require", "./e2e/scripts/conformance/loopback.cjs", program, ...args]);
  const listed = [...suite("list", "--client").output.matchAll(/^ {2}- (\S+) \[(.*)\]/gm)];
  if (listed.length === 0) fail(`Version ${version} listed no scenarios.`);
  const scenarios = listed.filter(
    ([, name = "", revisions]) => revisions !== "extension" && (wanted.length === 0 || wanted.includes(name)),
  );
  let [passed, surprises] = [0, 0];

  for (const [, name = ""] of scenarios) {
    const client = `"${process.execPath}" --import tsx e2e/scripts/conformance/client.ts`;
    const { ok, output } = suite("client", "--command", client, "--scenario", name);
    const exception = exceptions[name];
    console.log(`${ok ? "pass" : "FAIL"} ${name}${exception ? ` (expected to fail: ${exception})` : ""}`);
    if (ok) passed += 1;
    if (ok === (exception === undefined)) continue;
    surprises += 1;
    console.log(output);
  }
  console.log(`${version}: ${passed} of ${scenarios.length} passed\n`);
  return surprises;
}

if (!(Number.parseInt(run(node, ["--version"]).output.slice(1), 10) >= 22)) {
  fail("The suite needs Node 22 or later. Set OUTSHAPE_NODE22 to such a node.");
}
const surprises = Object.entries(RELEASES).map(([version, exceptions]) => check(version, exceptions));
process.exitCode = surprises.some((count) => count > 0) ? 1 : 0;
