import { clsx } from "clsx";
import { CircleAlert, CircleCheck, CircleHelp, Copy, Download, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Problem } from "../../core/problem.ts";
import { exitCodeOfReport } from "../../core/report/model.ts";
import { faultsLine } from "../../core/report/summary.ts";
import { plural } from "../../core/text/phrases.ts";
import type { SweepResult } from "../../core/wire/sweep.ts";
import { discardSweep, recordingOf, sweepWork } from "../../state/sweep/sweeps.ts";
import { notifyError } from "../../state/view/notices.ts";
import { download } from "../../ui/download.ts";
import { Menu, type MenuItem } from "../../ui/Menu.tsx";
import { FitButton } from "../fit/FitButton.tsx";
import { when } from "../history/when.ts";
import { copyText } from "../shell/copy-text.ts";
import type { SweepProps } from "./SweepSection.tsx";

const STANDINGS = [
  { icon: CircleCheck, color: "text-success" },
  { icon: CircleAlert, color: "text-danger" },
  { icon: CircleHelp, color: "text-warning" },
] as const;

export function ReportHeader({
  sourceId,
  outline,
  result,
  again,
}: SweepProps & { result: SweepResult; again: ReactNode }) {
  const { report, destination, endedAt } = result;
  const { icon: Icon, color } = STANDINGS[exitCodeOfReport(report)];
  const markdown = () => sweepWork.markdownReport(outline.title, report);
  const save = (ending: string, content: Promise<Blob | string | undefined>) =>
    content
      .then((each) =>
        each
          ? download(`${sourceId}-sweep.${ending}`, each)
          : Promise.reject(new Problem("The calls were too large to keep. Use outshape sweep --record.")),
      )
      .catch(notifyError);
  const items: MenuItem[] = [
    { label: "Copy as Markdown", icon: Copy, onSelect: () => void copyText("the report", markdown()) },
    { label: "Download as Markdown", icon: Download, onSelect: () => void save("md", markdown()) },
    { label: "Download the calls", icon: Download, onSelect: () => void save("jsonl", recordingOf(sourceId)) },
    "separator",
    { label: "Discard the report", icon: Trash2, danger: true, onSelect: () => void discardSweep(sourceId) },
  ];
  return (
    <div className="flex flex-wrap items-center gap-2.5">
      <Icon aria-hidden className={clsx("size-5!", color)} />
      <div className="min-w-48 flex-1">
        <h3 role="status" aria-label="Sweep result" className="font-semibold text-base">
          {faultsLine(report)}
        </h3>
        <p className="flex gap-1 text-muted text-xs">
          <span className="shrink-0">{plural(report.requests, "request")} to</span>
          <span title={destination} className="truncate">
            {destination}
          </span>
          <span className="shrink-0">· {when(endedAt)}</span>
        </p>
      </div>
      <Menu showLabel label="Export" items={items} />
      {report.tools.some(
        ({ outcome }) => outcome === "invalid" || (outcome === "unchecked" && outline.kind === "mcp"),
      ) && <FitButton sourceId={sourceId} />}
      {again}
    </div>
  );
}
