import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { answersOf, type Fate, type Script } from "../../app/core/lint/testing/sdk-clients.ts";

/** What the Python SDK's client makes of each server. `python` must have the package `mcp`. */
export function pythonFates(python: string, scripts: Script[]): Fate[] {
  const input = scripts.map((script) => JSON.stringify(answersOf(script))).join("\n");
  const client = fileURLToPath(new URL("python-client.py", import.meta.url));
  return execFileSync(python, [client], { input, encoding: "utf8" }).trim().split(/\r?\n/) as Fate[];
}
