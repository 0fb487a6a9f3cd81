import { clsx } from "clsx";
import { type ReactNode, useMemo, useState } from "react";
import { countOutcomes, TOOL_OUTCOMES, type ToolOutcome } from "../../core/report/model.ts";
import { percentSeen } from "../../core/report/summary.ts";
import { withCommas } from "../../core/text/phrases.ts";
import type { SweepResult } from "../../core/wire/sweep.ts";
import { useSource } from "../../state/sources/sources.ts";
import { goOn } from "../../state/sweep/sweeps.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { CauseList } from "./CauseList.tsx";
import { CoverageList } from "./CoverageList.tsx";
import { LOOKS } from "./looks.ts";
import { ReportHeader } from "./ReportHeader.tsx";
import type { SweepProps } from "./SweepSection.tsx";
import { ToolList } from "./ToolList.tsx";
import { ToolMap } from "./ToolMap.tsx";
import { Unreached } from "./Unreached.tsx";

type Props = SweepProps & { result: SweepResult; again: ReactNode; onPlan(): void };

type View = { tab: "causes" | "unreached" | "coverage" | "tools"; outcome?: ToolOutcome };

/** The view that each source was left in, so that coming back from a call shows the same list. */
const views = new Map<string, View>();

export function SweepReport(props: Props) {
  const { sourceId, result, onPlan } = props;
  const { report } = result;
  const { origin, revision } = useSource(sourceId) ?? {};
  const [view, setView] = useState<View>(views.get(sourceId) ?? { tab: "causes" });
  const show = (next: View) => setView(views.set(sourceId, next).get(sourceId) as View);
  const counts = useMemo(() => countOutcomes(report), [report]);
  const unreached = useMemo(
    () => report.tools.filter(({ outcome, missing }) => outcome === "unreached" || missing),
    [report],
  );
  const faults = report.findings.filter(({ severity }) => severity === "error").length;
  const isStale =
    !origin?.demo && revision !== undefined && result.revision !== undefined && revision !== result.revision;
  const resume = () => goOn(sourceId, []).then((goesOn) => goesOn || onPlan(), notifyError);
  const count = (n: number, tone?: "danger") => n > 0 && <Badge tone={tone}>{withCommas(n)}</Badge>;
  const tabs = [
    { id: "causes", label: "Faults", badge: count(faults, "danger") },
    { id: "unreached", label: "Unreached", badge: count(unreached.length) },
    {
      id: "coverage",
      label: "Coverage",
      badge: report.coverage.declared > 0 && <Badge>{percentSeen(report.coverage)}%</Badge>,
    },
    { id: "tools", label: "All tools" },
  ] as const;
  return (
    <div className="overflow-hidden rounded-lg border">
      <div className="flex flex-col gap-3 border-b px-4 py-3.5">
        <ReportHeader {...props} />
        {report.stopped && (
          <Notice
            tone="warning"
            action={
              <Button size="sm" onClick={resume}>
                Resume
              </Button>
            }
          >
            {report.stopped}
          </Notice>
        )}
        {isStale && <Notice>The source has changed since this sweep.</Notice>}
        <ToolMap tools={report.tools} />
        <div className="-mx-1.5 -my-1 flex flex-wrap text-xs">
          {TOOL_OUTCOMES.filter((outcome) => counts[outcome] > 0).map((outcome) => (
            <button
              key={outcome}
              type="button"
              title={LOOKS[outcome].meaning}
              className="flex h-6 cursor-pointer items-center gap-1.5 rounded px-1.5 text-muted hover:bg-hover"
              onClick={() => show(outcome === "unreached" ? { tab: outcome } : { tab: "tools", outcome })}
            >
              <span className={clsx("size-2.75 rounded-xs", LOOKS[outcome].fill)} />
              <span className="font-semibold text-ink tabular-nums">{withCommas(counts[outcome])}</span> {outcome}
            </button>
          ))}
        </div>
      </div>
      <Tabs
        label="Report"
        tabs={tabs}
        value={view.tab}
        onChange={(tab) => show({ tab })}
        className="[&>.toolbar]:bg-canvas [&>.toolbar]:pl-2"
      >
        {view.tab === "causes" && <CauseList sourceId={sourceId} report={report} />}
        {view.tab === "unreached" && <Unreached sourceId={sourceId} tools={unreached} onPlan={onPlan} />}
        {view.tab === "coverage" && <CoverageList {...props} coverage={report.coverage} />}
        {view.tab === "tools" && <ToolList key={view.outcome} tools={report.tools} outcome={view.outcome} />}
      </Tabs>
    </div>
  );
}
