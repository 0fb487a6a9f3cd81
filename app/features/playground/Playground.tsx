import { useMemo, useState } from "react";
import { editKey, useEdit } from "../../state/judge/edits.ts";
import { type Run, toolKey, useRuns, useShownRun } from "../../state/runs/runs.ts";
import { useSettings } from "../../state/runs/settings.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { Button } from "../../ui/Button.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { OUTCOMES } from "../../ui/Outcome.tsx";
import { Split } from "../../ui/Split.tsx";
import { when } from "../history/when.ts";
import { ReplyPane } from "../reply/ReplyPane.tsx";
import { ArgumentsPane } from "./ArgumentsPane.tsx";
import { useArguments } from "./useArguments.ts";

type Props = { sourceId: string; toolId: string };

/** A tool's arguments above its reply. Give it a new `key` for each tool. */
export function Playground(props: Props) {
  const { sourceId, toolId } = props;
  const hasRun = useRuns(({ shown }) => toolKey(sourceId, toolId) in shown);
  const isPasting = useEdit(editKey(sourceId, { tool: toolId }))?.open;
  const side = (
    <section aria-label="Arguments" className="pane">
      <Boundary>
        <Arguments {...props} />
      </Boundary>
    </section>
  );
  return (
    <Split
      name="playground"
      label="Resize the arguments and the reply"
      stacked
      fit
      // The arguments have the room until there is a reply to show.
      size={hasRun || isPasting ? "42%" : "68%"}
      least={{ side: 124, main: 80 }}
      side={side}
    >
      <div className="pane">
        <Boundary>
          <ShownReply {...props} />
        </Boundary>
      </div>
    </Split>
  );
}

function Arguments({ sourceId, toolId }: Props) {
  const { mediaType } = useSettings(sourceId, toolId);
  const input = useMemo(() => ({ sourceId, toolId, mediaType }), [sourceId, toolId, mediaType]);
  const { args, error } = useArguments(input);
  if (args) return <ArgumentsPane input={input} args={args} />;
  return error === undefined ? null : (
    <Notice tone="danger" className="m-3">
      {error}
    </Notice>
  );
}

function ShownReply({ sourceId, toolId }: Props) {
  const running = useRuns(({ active }) => toolKey(sourceId, toolId) in active);
  const shown = useShownRun(sourceId, toolId);
  // The last verdict must not pass for that of the run under way.
  const run = running ? undefined : shown;
  const target = useMemo(() => ({ tool: toolId }), [toolId]);
  const [judgedAgain, setJudgedAgain] = useState<string>();
  const had = run?.id === judgedAgain ? undefined : run?.past?.verdict;
  const reply = useMemo(
    () => run && { ...run, id: had ? `${run.id} as it was` : run.id, target, had },
    [run, target, had],
  );
  return (
    <>
      {run?.past && (
        <div className="flex shrink-0 items-center gap-2 border-b bg-canvas px-3 py-1 text-muted text-xs">
          <p className="min-w-0 flex-1">{pastNote(run)}</p>
          {had && (
            <Button
              size="sm"
              variant="ghost"
              className="-my-1"
              title="By today's schema and options"
              onClick={() => setJudgedAgain(run.id)}
            >
              Judge again
            </Button>
          )}
        </div>
      )}
      <ReplyPane {...{ sourceId, target, reply, running }} argumentsText={run?.argumentsText} />
    </>
  );
}

function pastNote({ startedAt, past }: Run): string {
  const then = past ? ` (${OUTCOMES[past.outcome].label} at the time)` : "";
  return `From the ${past?.from ?? "history"}: ${when(startedAt)}${then}.${past?.masked ? " Its secrets are masked." : ""}`;
}
