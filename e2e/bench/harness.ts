// What both benchmarks do around their measurements.
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { Command, InvalidArgumentError, Option } from "commander";
import { messageOf } from "../../app/core/problem.ts";
import { launchOptions } from "../support/chromium.ts";
import { ENTRY } from "../support/launch.ts";
import type { Measure } from "./rows.ts";
import type { Figures, Setting } from "./setting.ts";

function parseRuns(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1.");
  return Number(text);
}

export const benchCommand = (script: string, rows: { id: string }[]): Command =>
  new Command(`npm run ${script} --`)
    .addOption(new Option("--rows <id...>", "measure only these").choices(rows.map(({ id }) => id)))
    .option("--runs <count>", "runs of each measurement", parseRuns, 5)
    .action((_, command: Command) => {
      if (!existsSync(ENTRY)) command.error("Build Outshape first: npm run build");
    });

type Options = { runs: number; scratch?: string; minder?: string; sweep?: string };

/** Prints the lines that `measure` gives, under a description of the machine. */
export async function withSetting(options: Options, measure: (setting: Setting) => Promise<string[]>): Promise<void> {
  const temporary = mkdtempSync(join(tmpdir(), "outshape-bench-"));
  const scratch = options.scratch ?? temporary;
  mkdirSync(scratch, { recursive: true });
  const browser = await chromium.launch(launchOptions());
  try {
    const lines = await measure({ browser, scratch, temporary, minder: options.minder, sweep: options.sweep });
    const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform}`;
    const programs = `Node ${process.versions.node}, Chromium ${browser.version()}`;
    console.log([`Medians of ${options.runs}. ${machine}, ${programs}.`, ...lines].join("\n"));
  } finally {
    await browser.close();
    rmSync(temporary, { recursive: true, force: true });
  }
}

type Side = { name: string; measure: Measure };

/** Each side's runs. One that fails is reported and has none, so that the other figures are still taken. */
export async function inTurn(id: string, sides: Side[], runs: number, setting: Setting): Promise<Figures[][]> {
  const taken = new Map(sides.map((side) => [side, [] as Figures[]]));
  for (let run = 1; run <= runs; run++) {
    for (const [side, figures] of taken) {
      const label = `${id} ${run}/${runs} ${side.name}`;
      try {
        const latest = await side.measure(setting);
        figures.push(latest);
        const parts = Object.entries(latest).map(([name, value]) => `${name} ${Math.round(value)}`);
        console.error(`${label}: ${parts.join(", ")}`);
      } catch (error) {
        console.error(`${label} failed: ${messageOf(error)}`);
        taken.delete(side);
        process.exitCode = 1;
      }
    }
  }
  return sides.map((side) => taken.get(side) ?? []);
}
