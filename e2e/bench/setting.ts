import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Browser } from "@playwright/test";
import { fileOf, PACKAGES } from "./packages.ts";

/** What every measurement is given. */
export type Setting = { browser: Browser; scratch: string; temporary: string; minder?: string };

/** What one run of one product yields: milliseconds and bytes. */
export type Figures = Partial<Record<"time" | "longestTask" | "heap" | "script" | "size", number>>;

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

/** Milliseconds from starting Node with `args` until it has ended. It must succeed, and print `expected`. */
export async function timeCommand(args: string[], env: NodeJS.ProcessEnv, expected: string): Promise<Figures> {
  const started = performance.now();
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  const chunks: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => chunks.push(chunk));
  const [code] = await once(child, "close");
  const time = performance.now() - started;
  const output = Buffer.concat(chunks).toString();
  if (code !== 0 || !output.includes(expected)) {
    throw new Error(`Exit code ${code}; expected 0 and "${expected}" in: ${output.slice(0, 500)}`);
  }
  return { time };
}

/** Text that only the whole reply of each tool holds. */
export const LAST_ROW = { few_rows: "repository-2", many_rows: "repository-79999" };
export type ToolName = keyof typeof LAST_ROW;
