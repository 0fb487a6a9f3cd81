import { Pencil, RotateCw, X } from "lucide-react";
import type { MouseEvent } from "react";
import { type Entry, excerptOf } from "../../core/history/entry.ts";
import { byteSize, duration } from "../../core/text/units.ts";
import { deleteRun, editRun, resendRun } from "../../state/runs/history-actions.ts";
import { useActiveRun, useShownRun } from "../../state/runs/runs.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Badge } from "../../ui/Badge.tsx";
import { IconButton } from "../../ui/Button.tsx";
import { OutcomeBadge } from "../../ui/Outcome.tsx";
import { when } from "./when.ts";

export function HistoryRow({ entry, ticked, onTick }: { entry: Entry; ticked: boolean; onTick: (id: string) => void }) {
  const { id, toolId, sourceName, destination, startedAt } = entry;
  // The row itself opens the run.
  const only = (action: (entry: Entry) => Promise<unknown>) => (event: MouseEvent) => {
    event.stopPropagation();
    action(entry).catch(notifyError);
  };
  return (
    <div className="flex h-7 items-center gap-2.5 pr-2 pl-3 text-xs">
      <input
        type="checkbox"
        aria-label="Choose for comparing"
        className="size-3.5 shrink-0 accent-primary outline-offset-1"
        checked={ticked}
        onChange={() => onTick(id)}
        onClick={(event) => event.stopPropagation()}
      />
      <span className="min-w-14 shrink-0 text-faint tabular-nums">{when(startedAt)}</span>
      <span className="flex w-22 shrink-0">
        <EntryOutcome entry={entry} />
      </span>
      <span className="w-44 truncate font-medium font-mono">{toolId}</span>
      <span title={entry.arguments} className="@max-2xl:hidden min-w-0 flex-1 truncate font-mono text-muted">
        {excerptOf(entry.arguments).slice(0, 200)}
      </span>
      <span title={entry.request ?? sourceName} className="ml-auto w-40 truncate text-faint">
        {destination ?? sourceName}
      </span>
      <span className="@max-4xl:hidden w-40 shrink-0 truncate text-right text-faint tabular-nums">
        {figuresOf(entry)}
      </span>
      <span className="flex shrink-0">
        <IconButton icon={Pencil} label="Edit" onClick={only(editRun)} />
        <IconButton icon={RotateCw} label="Resend" onClick={only(resendRun)} />
        <IconButton icon={X} label="Delete" onClick={only(deleteRun)} />
      </span>
    </div>
  );
}

export function EntryOutcome({ entry: { id, sourceId, toolId, end } }: { entry: Entry }) {
  const isRunning = useActiveRun(sourceId, toolId)?.id === id;
  const isJudged = useShownRun(sourceId, toolId)?.id === id;
  if (end) return <OutcomeBadge outcome={end.outcome} />;
  return isRunning || isJudged ? <Badge tone="info">Running</Badge> : <Badge>No reply</Badge>;
}

export const figuresOf = ({ end }: Entry): string =>
  [end?.status, end?.elapsedMs !== undefined && duration(end.elapsedMs), end?.bytes && byteSize(end.bytes)]
    .filter(Boolean)
    .join(" · ");
