import type { Row, Target } from "./rows.ts";
import type { Figures } from "./setting.ts";

const whole = (value: number) => Math.round(value).toLocaleString("en");
const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

export const FIGURES: Record<keyof Figures, { name: string; format: (value: number) => string }> = {
  time: { name: "time", format: (ms) => `${whole(ms)} ms` },
  // The browser reports only tasks of 50 ms and more.
  longestTask: { name: "longest task", format: (ms) => (ms === 0 ? "under 50 ms" : `${whole(ms)} ms`) },
  heap: { name: "heap", format: megabytes },
  memory: { name: "peak memory", format: megabytes },
  script: { name: "script at first paint", format: (bytes) => `${whole(bytes / 1000)} kB` },
  size: { name: "size", format: megabytes },
};

export const TABLE_HEAD = "| Work | Figure | Outshape | Peer | Ratio | Target | Met |\n|---|---|---|---|---|---|---|";

export function medianOf(runs: Figures[], figure: keyof Figures): number | undefined {
  const values = runs.flatMap((run) => run[figure] ?? []).sort((a, b) => a - b);
  const [low, high] = [values[Math.ceil(values.length / 2) - 1], values[Math.floor(values.length / 2)]];
  return low === undefined || high === undefined ? undefined : (low + high) / 2;
}

/** A line of Markdown for each of the row's targets. */
export function tableLines(row: Row, ourRuns: Figures[], peerRuns: Figures[]): string[] {
  return (Object.entries(row.targets) as [keyof Figures, Target][]).map(([figure, target], index) => {
    const { name, format } = FIGURES[figure];
    const [ours, peer] = [medianOf(ourRuns, figure), medianOf(peerRuns, figure)];
    const bound = "atMost" in target ? target.atMost : peer && peer / target.factor;
    const cells = [
      index === 0 ? row.work : "",
      name,
      ours === undefined ? "" : format(ours),
      peer === undefined ? "" : `${format(peer)} (${row.peer?.name})`,
      ours && peer ? `${(peer / ours).toFixed(2)}×` : "",
      "atMost" in target
        ? format(target.atMost)
        : target.factor < 1
          ? `${1 / target.factor} times the peer's`
          : `${target.factor}×`,
      ours === undefined || bound === undefined ? "not measured" : ours <= bound ? "yes" : "no",
    ];
    return `| ${cells.join(" | ")} |`;
  });
}
