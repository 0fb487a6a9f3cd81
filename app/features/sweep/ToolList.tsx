import { clsx } from "clsx";
import { useMemo } from "react";
import { TOOL_OUTCOMES, type ToolOutcome, type ToolReport } from "../../core/report/model.ts";
import { plural } from "../../core/text/phrases.ts";
import { LOOKS } from "./looks.ts";
import { Rows, ToolLink } from "./Rows.tsx";

/** Worst first, or those of one outcome. */
export function ToolList({ tools, outcome }: { tools: ToolReport[]; outcome?: ToolOutcome }) {
  const sorted = useMemo(
    () => (outcome ? [outcome] : TOOL_OUTCOMES).flatMap((each) => tools.filter((tool) => tool.outcome === each)),
    [tools, outcome],
  );
  return (
    <Rows label={outcome ? `${LOOKS[outcome].label} tools` : "Tools of the sweep"} items={sorted}>
      {({ id, outcome: own, calls, reason }) => {
        const { icon: Icon, color, label } = LOOKS[own];
        return (
          <li key={id} className="flex items-center gap-2 px-4 py-1.5 text-xs/5">
            <span className={clsx("flex w-24 shrink-0 items-center gap-1.5", color)}>
              <Icon aria-hidden />
              {label}
            </span>
            <ToolLink id={id} />
            <span title={reason} className="w-0 min-w-0 flex-1 truncate text-muted">
              {reason}
            </span>
            {calls > 0 && <span className="shrink-0 text-faint tabular-nums">{plural(calls, "call")}</span>}
          </li>
        );
      }}
    </Rows>
  );
}
