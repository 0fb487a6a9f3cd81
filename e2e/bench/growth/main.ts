import { benchCommand, inTurn, withSetting } from "../harness.ts";
import { FIGURES, medianOf } from "../report.ts";
import { emptyFolder, type Figures } from "../setting.ts";
import { COMMANDS } from "./commands.ts";
import { PAGES } from "./pages.ts";

const JOBS = [...COMMANDS, ...PAGES];

const options = benchCommand("bench:growth", JOBS)
  .description("Measures each feature on an input and on one ten times as large, and prints a Markdown table.")
  .parse()
  .opts<{ rows?: string[]; runs: number }>();

const TABLE_HEAD =
  "\n| Work | Larger input | Time | Growth | Memory | Growth | Longest task |\n|---|---|---|---|---|---|---|";

function cellsOf(figure: keyof Figures, small: Figures[], large: Figures[]): string[] {
  const [before, after] = [medianOf(small, figure), medianOf(large, figure)];
  if (after === undefined) return ["", ""];
  return [FIGURES[figure].format(after), before ? `${(after / before).toFixed(1)}×` : ""];
}

await withSetting(options, async (setting) => {
  const lines = [TABLE_HEAD];
  for (const { id, size, unit, prepare } of JOBS.filter(({ id }) => options.rows?.includes(id) ?? true)) {
    const sides = [size, size * 10].map((each) => ({
      name: `${each.toLocaleString("en")} ${unit}`,
      measure: prepare(emptyFolder(setting), each),
    }));
    const [small = [], large = []] = await inTurn(id, sides, options.runs, setting);
    const figures = (["time", "heap", "longestTask"] as const).flatMap((figure) => cellsOf(figure, small, large));
    lines.push(`| ${[`\`${id}\``, sides[1]?.name, ...figures.slice(0, -1)].join(" | ")} |`);
  }
  return lines;
});
