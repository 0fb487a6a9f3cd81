import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { answersOf, type Fate, type Script } from "../../app/core/lint/testing/sdk-clients.ts";
import { isStateless } from "../../app/core/mcp/messages.ts";

/** What the Python SDK's client makes of each server. `python` must have the package `mcp`. */
export function pythonFates(python: string, scripts: Script[]): Fate[] {
  const input = scripts
    .map((script) => ({ ...answersOf(script), ...(isStateless(script.protocol) && { initialize: undefined }) }))
    .map((answers) => JSON.stringify(answers))
    .join("\n");
  const client = fileURLToPath(new URL("python-client.py", import.meta.url));
  return execFileSync(python, [client], { input, encoding: "utf8" }).trim().split(/\r?\n/) as Fate[];
}

export const sdkVersion = (python: string): string =>
  execFileSync(python, ["-c", "from importlib.metadata import version; print(version('mcp'))"], {
    encoding: "utf8",
  }).trim();
