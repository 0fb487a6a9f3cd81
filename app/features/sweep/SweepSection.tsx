import { Radar } from "lucide-react";
import { useState } from "react";
import { isMcpOrigin } from "../../core/wire/origin.ts";
import { useProxyTrouble } from "../../state/proxy/proxy.ts";
import { useSource } from "../../state/sources/sources.ts";
import { useSweep } from "../../state/sweep/sweeps.ts";
import { Button } from "../../ui/Button.tsx";
import { lazyPart } from "../../ui/lazyPart.tsx";
import { Notice } from "../../ui/Notice.tsx";
import type { SourceOutline } from "../../workers/documents/open.ts";
import { Running } from "./Running.tsx";

const PlanDialog = lazyPart(async () => (await import("./PlanDialog.tsx")).PlanDialog);
const SweepReport = lazyPart(async () => (await import("./SweepReport.tsx")).SweepReport);

export type SweepProps = { sourceId: string; outline: SourceOutline };

/** Why no sweep can start now. */
function useHindrance({ sourceId, outline }: SweepProps): string | undefined {
  const trouble = useProxyTrouble();
  const source = useSource(sourceId);
  if (outline.kind !== "mcp" || !source) return trouble;
  if (!isMcpOrigin(source.origin)) return "This is a saved tool list. Open the live server to sweep it.";
  return trouble ?? (source.link === "open" ? undefined : "The server is not running. Start it first.");
}

/** The overview's answer to "does the whole source keep its schemas?". */
export function SweepSection(props: SweepProps) {
  const { sourceId, outline } = props;
  const { isRestored, result, running, problem } = useSweep(sourceId, (state) => state);
  const hindrance = useHindrance(props);
  const [isPlanning, setPlanning] = useState(false);
  const start = (
    <Button
      variant={result ? "secondary" : "primary"}
      icon={Radar}
      disabled={hindrance !== undefined}
      title={hindrance}
      onPointerEnter={() => void PlanDialog.preload().catch(() => {})}
      onClick={() => setPlanning(true)}
    >
      Run all reads
    </Button>
  );
  return (
    <section aria-label="Sweep" className="flex min-h-20 flex-col gap-3">
      {problem && <Notice tone="danger">{problem}</Notice>}
      {running && <Running {...props} {...running} />}
      {result && (
        <div hidden={running !== undefined}>
          <SweepReport {...props} result={result} again={start} onPlan={() => setPlanning(true)} />
        </div>
      )}
      {isRestored && !running && !result && (
        <div className="flex flex-wrap items-center gap-x-6 gap-y-3 rounded-lg border bg-canvas px-4 py-3.5">
          <div className="min-w-56 flex-1">
            <h3 className="font-semibold">Does it keep its schemas?</h3>
            <p className="text-muted text-xs/5">
              {hindrance ??
                `Outshape calls ${outline.kind === "mtp" ? "the commands that you tick" : "every harmless read"}, with ids from earlier replies, and lists the faults by cause. You see the plan first.`}
            </p>
          </div>
          {start}
        </div>
      )}
      {isPlanning && <PlanDialog {...props} onClose={() => setPlanning(false)} />}
    </section>
  );
}
