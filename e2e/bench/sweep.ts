// A sweep of a real server that is running already, against the same requests sent bare.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readLine } from "../../app/core/evidence/recording-lines.ts";
import { SWEEP_LIMITS } from "../../app/core/sweep/model.ts";
import { ENTRY } from "../support/launch.ts";
import { type Setting, timeCommand } from "./setting.ts";

function serverOf({ sweep }: Setting): { description: string; server: string; headers: Record<string, string> } {
  if (sweep === undefined) throw new Error("Describe a running server with --sweep.");
  return JSON.parse(readFileSync(sweep, "utf8"));
}

export function outshapeSweep(setting: Setting, ...options: string[]) {
  const { description, server, headers } = serverOf(setting);
  const sent = Object.entries(headers).flatMap(([name, value]) => ["-H", `${name}: ${value}`]);
  const args = [ENTRY, "sweep", description, "--server", server, ...sent, ...options];
  return timeCommand(args, process.env, "requests", { mayFindFaults: true });
}

export async function bareRequests(setting: Setting) {
  const [recording, requests] = ["sweep.jsonl", "requests.json"].map((name) => join(setting.temporary, name));
  if (!existsSync(requests)) {
    await outshapeSweep(setting, "--record", recording);
    const lines = readFileSync(recording, "utf8").split("\n").map(readLine);
    writeFileSync(
      requests,
      JSON.stringify(lines.flatMap((line) => (line && "exchange" in line ? line.exchange.http : []))),
    );
  }
  const program = fileURLToPath(new URL("bare-requests.mjs", import.meta.url));
  const args = [program, requests, String(SWEEP_LIMITS.atOnce), JSON.stringify(serverOf(setting).headers)];
  return timeCommand(args, process.env, "All sent.");
}
