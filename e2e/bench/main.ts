import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chromium } from "@playwright/test";
import { Command, Option } from "commander";
import { messageOf } from "../../app/core/problem.ts";
import { launchOptions } from "../support/chromium.ts";
import { ENTRY } from "../support/launch.ts";
import { PACKAGES } from "./packages.ts";
import { TABLE_HEAD, tableLines } from "./report.ts";
import { type Measure, ROWS, type Row } from "./rows.ts";
import type { Figures, Setting } from "./setting.ts";

const command = new Command("npm run bench --")
  .description("Measures the built Outshape and its peers in turn, and prints medians as a Markdown table.")
  .addOption(new Option("--rows <id...>", "measure only these").choices(ROWS.map(({ id }) => id)))
  .option("--runs <count>", "runs of each measurement", Number, 5)
  .option("--scratch <folder>", "keep the peers here, and reuse those that it holds", (path) => resolve(path))
  .option("--minder <file>", "Minder's Swagger file; without it, that row is left out", (path) => resolve(path))
  .option("--no-peers", "measure only Outshape")
  .parse();
const options = command.opts<{ rows?: string[]; runs: number; scratch?: string; minder?: string; peers: boolean }>();

if (!Number.isInteger(options.runs) || options.runs < 1) command.error("--runs takes a whole number from 1.");
if (!existsSync(ENTRY)) command.error("Build Outshape first: npm run build");

/** A side that fails is reported and left out of later runs, so that the other figures are still taken. */
async function measureRow(row: Row, setting: Setting): Promise<string[]> {
  const sides: { name: string; measure?: Measure; runs: Figures[] }[] = [
    { name: "Outshape", measure: row.ours, runs: [] },
    { name: row.peer?.name ?? "", measure: options.peers ? row.peer?.measure : undefined, runs: [] },
  ];
  for (let run = 1; run <= options.runs; run++) {
    for (const side of sides) {
      if (!side.measure) continue;
      const label = `${row.id} ${run}/${options.runs} ${side.name}`;
      try {
        const figures = await side.measure(setting);
        side.runs.push(figures);
        const parts = Object.entries(figures).map(([name, value]) => `${name} ${Math.round(value)}`);
        console.error(`${label}: ${parts.join(", ")}`);
      } catch (error) {
        console.error(`${label} failed: ${messageOf(error)}`);
        Object.assign(side, { measure: undefined, runs: [] });
        process.exitCode = 1;
      }
    }
  }
  return tableLines(row, sides[0]?.runs ?? [], sides[1]?.runs ?? []);
}

const rows = ROWS.filter(({ id }) => options.rows?.includes(id) ?? (id !== "minder" || options.minder));
const temporary = mkdtempSync(join(tmpdir(), "outshape-bench-"));
const scratch = options.scratch ?? temporary;
mkdirSync(scratch, { recursive: true });
const browser = await chromium.launch(launchOptions());
try {
  const lines = [TABLE_HEAD];
  for (const row of rows)
    lines.push(...(await measureRow(row, { browser, scratch, temporary, minder: options.minder })));
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform}`;
  console.log(`Medians of ${options.runs}. ${machine}, Node ${process.versions.node}, Chromium ${browser.version()}.`);
  console.log(`${Object.values(PACKAGES).join(", ")}.\n\n${lines.join("\n")}`);
} finally {
  await browser.close();
  rmSync(temporary, { recursive: true, force: true });
}
