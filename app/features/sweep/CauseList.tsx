import { clsx } from "clsx";
import { ChevronRight, Play } from "lucide-react";
import { useState } from "react";
import { withoutMasks } from "../../core/form/masks.ts";
import { stringifyJson, tryParseJson } from "../../core/json/text.ts";
import { type Cause, isReached, type Report, type ShownCall } from "../../core/report/model.ts";
import { timesOf } from "../../core/report/summary.ts";
import { plural } from "../../core/text/phrases.ts";
import { replaceDraft, startDrafts } from "../../state/runs/drafts.ts";
import { showPane } from "../../state/view/layout.ts";
import { navigate } from "../../state/view/selection.ts";
import { Button } from "../../ui/Button.tsx";
import { SeverityIcon } from "../../ui/Outcome.tsx";
import { Nothing, Rows, ToolLink } from "./Rows.tsx";

const TOOLS_SHOWN = 12;

/** The call is shown, and not sent. */
async function openCall(sourceId: string, { toolId, argumentsText = "{}" }: ShownCall): Promise<void> {
  await startDrafts();
  replaceDraft(sourceId, toolId, withoutMasks(stringifyJson(tryParseJson(argumentsText) ?? {}, 2)));
  navigate({ source: sourceId, tool: toolId });
  showPane("playground");
}

/** The cause that each source had open, so that it still is on coming back from its call. */
const opened = new Map<string, string | undefined>();

const keyOf = ({ name, severity, toolIds }: Cause) => `${severity} ${name} ${toolIds[0]}`;

export function CauseList({ sourceId, report }: { sourceId: string; report: Report }) {
  const { findings, tools } = report;
  const first = findings[0]?.severity === "error" ? keyOf(findings[0]) : undefined;
  const [open, setOpen] = useState(opened.has(sourceId) ? opened.get(sourceId) : first);
  if (findings.length === 0)
    return <Nothing>{tools.some(isReached) ? "No reply broke its schema." : "No reply could be checked."}</Nothing>;
  return (
    <Rows label="Causes" items={findings}>
      {(cause) => {
        const key = keyOf(cause);
        const isOpen = key === open;
        return (
          <li key={key}>
            <button
              type="button"
              aria-expanded={isOpen}
              className="flex w-full cursor-pointer items-start gap-2 py-1.5 pr-4 pl-2 text-left -outline-offset-2 hover:bg-hover"
              onClick={() => setOpen(opened.set(sourceId, isOpen ? undefined : key).get(sourceId))}
            >
              <ChevronRight aria-hidden className={clsx("mt-0.75 -mr-1 text-faint", isOpen && "rotate-90")} />
              <SeverityIcon severity={cause.severity} className="mt-0.75" />
              <span className={clsx("wrap-anywhere min-w-0 flex-1", !isOpen && "line-clamp-2")}>
                {cause.label && <span className="mr-2 font-mono font-semibold text-xs">{cause.label} </span>}
                <span className={clsx(cause.label && !isOpen && "text-muted")}>{cause.message}</span>
              </span>
              <span className="@max-lg:hidden max-w-1/4 shrink-0 truncate text-faint text-xs/5 tabular-nums">
                {cause.toolIds.length === 1 ? cause.toolIds[0] : plural(cause.toolIds.length, "tool")}
              </span>
            </button>
            {isOpen && <CauseDetails sourceId={sourceId} cause={cause} />}
          </li>
        );
      }}
    </Rows>
  );
}

function CauseDetails({ sourceId, cause }: { sourceId: string; cause: Cause }) {
  const { hint, toolIds, count = 1, call, dataPointers: [pointer] = [] } = cause;
  const [most, setMost] = useState(TOOLS_SHOWN);
  return (
    <div className="flex flex-col gap-2 pr-4 pb-3 pl-12 text-xs/5">
      {hint && <p className="text-muted">{hint}</p>}
      {call && (
        <div className="flex flex-wrap items-start gap-2 rounded-md border bg-canvas py-1.5 pr-1.5 pl-2.5">
          <code className="wrap-anywhere line-clamp-3 min-w-48 flex-1 py-0.5 font-mono">
            {call.toolId} <span className="text-muted">{call.argumentsText === "{}" ? "" : call.argumentsText}</span>
            {pointer && <span className="text-faint"> → {pointer}</span>}
          </code>
          <Button size="sm" icon={Play} onClick={() => void openCall(sourceId, call)}>
            Open this call
          </Button>
        </div>
      )}
      <p className="flex flex-wrap items-baseline gap-x-2.5 text-faint">
        Seen {timesOf(count)} in
        {toolIds.slice(0, most).map((id) => (
          <ToolLink key={id} id={id} />
        ))}
        {toolIds.length > most && (
          <button type="button" className="link" onClick={() => setMost(most + 200)}>
            and {toolIds.length - most} more
          </button>
        )}
      </p>
    </div>
  );
}
