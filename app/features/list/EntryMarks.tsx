import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { own } from "../../core/json/value.ts";
import type { CheckReport, Tally } from "../../core/lint/model.ts";
import { plural } from "../../core/text/phrases.ts";
import { useProblems } from "../../state/judge/problems.ts";
import { useToolChanges } from "../../state/live/changes.ts";
import { useLastOutcome } from "../../state/runs/runs.ts";
import { useSweptOutcome } from "../../state/sweep/outcomes.ts";
import { Badge } from "../../ui/Badge.tsx";
import { OUTCOMES } from "../../ui/Outcome.tsx";
import type { Entry } from "./entries.ts";

type Mark = { meaning: string; sign: ReactNode };

export const useReport = (sourceId: string): CheckReport | undefined =>
  useProblems(({ checks }) => {
    const check = own(checks, sourceId);
    return check?.state === "done" ? check.report : undefined;
  });

export const tallyOf = (report: CheckReport | undefined, entry: Entry): Tally | undefined =>
  report && own(entry.kind === "tool" ? report.byTool : report.bySchema, entry.name);

export function useMarks(sourceId: string, entry: Entry): Mark[] {
  const tally = tallyOf(useReport(sourceId), entry);
  const swept = useSweptOutcome(sourceId, entry.name);
  const run = useLastOutcome(sourceId, entry.name);
  const outcome = run ?? swept;
  const change = useToolChanges((changes) => own(changes, sourceId)?.get(entry.name));
  const marks: Mark[] = [];
  if (entry.kind === "tool" && change) {
    const meaning = change === "new" ? "New in the server's list" : "Its definition changed";
    marks.push({ meaning, sign: <Badge tone="info">{change}</Badge> });
  }
  if (entry.kind === "tool" && !entry.tool.hasSchema) {
    marks.push({ meaning: "No output schema", sign: <span className="text-2xs text-faint">no schema</span> });
  }
  if (tally) marks.push(tallyMark(tally));
  if (entry.kind === "tool" && outcome) {
    const { label, color, icon: Icon } = OUTCOMES[outcome];
    marks.push({
      meaning: `${run ? "Last verdict" : "In the last sweep"}: ${label}`,
      sign: <Icon className={color} />,
    });
  }
  return marks;
}

function tallyMark({ errors, warnings }: Tally): Mark {
  const Icon = errors > 0 ? CircleAlert : TriangleAlert;
  return {
    meaning: `${errors > 0 ? plural(errors, "error") : plural(warnings, "warning")} in its definition`,
    sign: (
      <Badge tone={errors > 0 ? "danger" : "warning"} className="gap-0.5! px-1!">
        <Icon className="size-2.5" />
        {errors || warnings}
      </Badge>
    ),
  };
}

export function EntryMarks({ marks }: { marks: Mark[] }) {
  return marks.map(({ meaning, sign }) => (
    <span key={meaning} aria-hidden title={meaning} className="flex shrink-0">
      {sign}
    </span>
  ));
}
