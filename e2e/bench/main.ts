import { resolve } from "node:path";
import { benchCommand, inTurn, withSetting } from "./harness.ts";
import { PACKAGES } from "./packages.ts";
import { TABLE_HEAD, tableLines } from "./report.ts";
import { ROWS } from "./rows.ts";

const options = benchCommand("bench", ROWS)
  .description("Measures the built Outshape and its peers in turn, and prints medians as a Markdown table.")
  .option("--scratch <folder>", "keep the peers here, and reuse those that it holds", (path) => resolve(path))
  .option("--minder <file>", "Minder's Swagger file; without it, that row is left out", (path) => resolve(path))
  .option(
    "--sweep <file>",
    "JSON with a running API's description, server and headers; without it, that row is left out",
    (path) => resolve(path),
  )
  .option("--no-peers", "measure only Outshape")
  .parse()
  .opts<{ rows?: string[]; runs: number; scratch?: string; minder?: string; sweep?: string; peers: boolean }>();

const rows = ROWS.filter(
  ({ id }) => options.rows?.includes(id) ?? (id === "minder" || id === "sweep" ? options[id] : true),
);

await withSetting(options, async (setting) => {
  const lines = [`${Object.values(PACKAGES).join(", ")}.\n`, TABLE_HEAD];
  for (const row of rows) {
    const sides = [{ name: "Outshape", measure: row.ours }, ...(options.peers && row.peer ? [row.peer] : [])];
    const [ours = [], peer = []] = await inTurn(row.id, sides, options.runs, setting);
    lines.push(...tableLines(row, ours, peer));
  }
  return lines;
});
