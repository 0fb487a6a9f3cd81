import { TOOL_OUTCOMES } from "../../core/report/model.ts";
import { plural, withCommas } from "../../core/text/phrases.ts";
import { cancelSweep, type SweepState } from "../../state/sweep/sweeps.ts";
import { Button } from "../../ui/Button.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import type { SweepProps } from "./SweepSection.tsx";
import { ToolMap } from "./ToolMap.tsx";

export function Running({ sourceId, outline, progress, isCancelled }: SweepProps & NonNullable<SweepState["running"]>) {
  const tools =
    progress &&
    outline.tools.map(({ id }, index) => ({
      id,
      outcome: TOOL_OUTCOMES[Number.parseInt(progress.outcomes[index] ?? "", 10)],
    }));
  return (
    <div className="flex flex-col gap-3 rounded-lg border px-4 py-3.5">
      <div className="flex items-center gap-2.5">
        <Spinner />
        <div className="min-w-0 flex-1 tabular-nums">
          <h3 className="font-semibold text-base">
            {progress
              ? `Reached ${withCommas(progress.reached)} of ${plural(progress.planned, "tool")}`
              : "Starting the sweep"}
          </h3>
          <p className="text-muted text-xs">
            {progress
              ? (progress.waiting ??
                `${plural(progress.requests, "request")} · ${plural(progress.faults, "fault")} so far`)
              : "No reply yet"}
          </p>
        </div>
        <Button disabled={isCancelled} title="Stop, and keep the report so far" onClick={() => cancelSweep(sourceId)}>
          Cancel
        </Button>
      </div>
      {tools && <ToolMap tools={tools} />}
    </div>
  );
}
