import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import type { Browser } from "@playwright/test";
import { fileOf, PACKAGES } from "./packages.ts";

/** What every measurement is given. */
export type Setting = { browser: Browser; scratch: string; temporary: string; minder?: string; sweep?: string };

/** What one run of one product yields: milliseconds and bytes. */
export type Figures = Partial<Record<"time" | "longestTask" | "heap" | "memory" | "script" | "size", number>>;

export const MCP_SERVER = [process.execPath, fileURLToPath(new URL("server.mjs", import.meta.url))] as const;

/** What both sides are asked to show of GitHub's description. */
export const GITHUB = {
  file: ({ scratch }: Setting) => fileOf(scratch, PACKAGES.github, "generated/api.github.com.json"),
  tag: "repos",
  operationId: "repos/get-community-profile-metrics",
  responseField: "health_percentage",
  searchedField: "secret_scanning_push_protection",
};

export const emptyFolder = ({ temporary }: Setting) => mkdtempSync(join(temporary, "home-"));

/** Has the process write its peak memory to a fourth stream as it ends. */
export const REPORT_MEMORY = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));

/**
 * Milliseconds from starting Node with `args` until it has ended. It must print `expected`, and
 * exit with 0, or with 1 if it `mayFindFaults`.
 */
export async function timeCommand(
  args: string[],
  env: NodeJS.ProcessEnv,
  expected: string,
  { mayFindFaults = false, withMemory = false } = {},
): Promise<Figures> {
  const started = performance.now();
  const child = spawn(process.execPath, [...(withMemory ? ["--require", REPORT_MEMORY] : []), ...args], {
    env,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const [stdout, stderr, memory] = [1, 2, 3].map((stream) => (child.stdio[stream] as Readable).toArray());
  const [code] = await once(child, "close");
  const time = performance.now() - started;
  const output = Buffer.concat([...(await stdout), ...(await stderr)]).toString();
  if ((code !== 0 && !(mayFindFaults && code === 1)) || !output.includes(expected)) {
    throw new Error(`Exit code ${code}; expected "${expected}" in: ${output.slice(0, 500)}`);
  }
  return withMemory ? { time, memory: Number(Buffer.concat(await memory)) } : { time };
}

/** Text that only the whole reply of each tool holds. */
export const LAST_ROW = { few_rows: "repository-2", many_rows: "repository-79999" };
export type ToolName = keyof typeof LAST_ROW;
