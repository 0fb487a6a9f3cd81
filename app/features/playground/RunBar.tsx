import { Info, Pencil, Play } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { cancelRun } from "../../state/runs/lifecycle.ts";
import { type ActiveRun, useActiveRun } from "../../state/runs/runs.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";
import { Kbd } from "../../ui/Kbd.tsx";
import { TimeLimit } from "./TimeLimit.tsx";

type RunBarProps = {
  sourceId: string;
  toolId: string;
  where?: string;
  changesThings?: boolean;
  canRun: boolean;
  onRun: () => void;
};

export function RunBar({ sourceId, toolId, where, changesThings, canRun, onRun }: RunBarProps) {
  const active = useActiveRun(sourceId, toolId);
  const button = useRef<HTMLButtonElement>(null);
  function cancel(id: string) {
    void cancelRun(id);
    button.current?.focus();
  }
  return (
    <div className="relative flex h-11 shrink-0 items-center gap-2 border-b px-3">
      {/* While it runs it is not `disabled`, which would drop the keyboard's focus. */}
      <Button
        ref={button}
        variant="primary"
        icon={Play}
        disabled={!canRun}
        aria-disabled={active !== undefined}
        aria-keyshortcuts="Control+Enter Meta+Enter"
        className="aria-disabled:opacity-50"
        onClick={onRun}
      >
        Run
        <span className="@max-md:hidden">
          <Kbd keys="Mod+Enter" />
        </span>
      </Button>
      {active ? (
        <>
          <Button onClick={() => cancel(active.id)}>Cancel</Button>
          <Running run={active} />
        </>
      ) : (
        <>
          <div className="flex min-w-0 flex-1 flex-col items-start">
            {changesThings && (
              <Badge tone="warning" className="h-4">
                <Pencil aria-hidden className="size-2.5" />
                May change things
              </Badge>
            )}
            {/* The end of a command tells more than its start, so that is the part left in sight. */}
            <span dir="rtl" title={where} className="max-w-full truncate font-mono text-2xs text-muted">
              <bdi dir="ltr">{where}</bdi>
            </span>
          </div>
          <TimeLimit />
        </>
      )}
    </div>
  );
}

export function Unavailable({ reason, onSettings }: { reason: string; onSettings?: () => void }) {
  return (
    <div className="flex shrink-0 items-center gap-1.5 border-b bg-canvas px-3 py-1 text-muted text-xs">
      <Info aria-hidden />
      <p title={reason} className="wrap-anywhere line-clamp-2 min-w-0 flex-1">
        {reason}
      </p>
      {onSettings && (
        <Button size="sm" onClick={onSettings}>
          Set up
        </Button>
      )}
    </div>
  );
}

function Running({ run: { startedAt, progress: { progress, total, message } = {} } }: { run: ActiveRun }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 100);
    return () => clearInterval(timer);
  }, []);
  const count = progress !== undefined && (total ? `${progress} of ${total}` : String(progress));
  const words = [count, message?.slice(0, 300)].filter(Boolean).join(" · ");
  const share = progress !== undefined && total ? Math.min(100, Math.max(0, (progress / total) * 100)) : undefined;
  return (
    <>
      <span role="timer" aria-label="Elapsed time" className="shrink-0 text-muted text-xs tabular-nums">
        {(Math.max(0, now - startedAt) / 1000).toFixed(1)} s
      </span>
      <span title={words} className="truncate text-muted text-xs">
        {words}
      </span>
      {share !== undefined && (
        <div
          role="progressbar"
          aria-label="Progress"
          aria-valuenow={Math.round(share)}
          className="absolute -bottom-px left-0 h-0.5 bg-accent transition-[width]"
          style={{ width: `${share}%` }}
        />
      )}
    </>
  );
}
