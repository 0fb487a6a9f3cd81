import { useMemo } from "react";
import { Panel } from "react-resizable-panels";
import { type Run, toolKey, useRuns, useShownRun } from "../../state/runs.ts";
import { useSettings } from "../../state/settings.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { OUTCOMES } from "../../ui/Outcome.tsx";
import { when } from "../history/when.ts";
import { ReplyPane } from "../reply/ReplyPane.tsx";
import { Divider, Split } from "../shell/Split.tsx";
import { ArgumentsPane } from "./ArgumentsPane.tsx";
import { useArguments } from "./useArguments.ts";

type Props = { sourceId: string; toolId: string };

/** A tool's arguments above its reply. Give it a new `key` for each tool. */
export function Playground(props: Props) {
  return (
    <Split name="playground" panels={["arguments", "reply"]} orientation="vertical">
      <Panel id="arguments" defaultSize="48%" minSize={120}>
        <section aria-label="Arguments" className="pane">
          <Boundary>
            <Arguments {...props} />
          </Boundary>
        </section>
      </Panel>
      <Divider label="Resize the arguments and the reply" />
      <Panel id="reply" minSize={80}>
        <div className="pane">
          <Boundary>
            <ShownReply {...props} />
          </Boundary>
        </div>
      </Panel>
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
  const reply = useMemo(() => run && { ...run, target }, [run, target]);
  return (
    <>
      {run?.kept && <p className="shrink-0 border-b bg-canvas px-3 py-1 text-muted text-xs">{keptNote(run)}</p>}
      <ReplyPane {...{ sourceId, target, reply, running }} argumentsText={run?.argumentsText} />
    </>
  );
}

function keptNote({ startedAt, kept }: Run): string {
  const then = kept ? ` (${OUTCOMES[kept.outcome].label} at the time)` : "";
  return `From the history: ${when(startedAt)}${then}.${kept?.masked ? " Its secrets are masked, which may change the verdict." : ""}`;
}
