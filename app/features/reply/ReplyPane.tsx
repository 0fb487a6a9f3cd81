import { ClipboardPaste, Pencil } from "lucide-react";
import { useEffect, useState } from "react";
import { editKey, MOST_EDITABLE } from "../../state/judge/edits.ts";
import type { Reply, Target } from "../../state/judge/judge.ts";
import { replyJudge } from "../../state/judge/worker.ts";
import { notifyError } from "../../state/view/notices.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { FindingList } from "./FindingList.tsx";
import { NoReply } from "./NoReply.tsx";
import { ReplyActions } from "./ReplyActions.tsx";
import { ReplyEditor } from "./ReplyEditor.tsx";
import { ReplyViews } from "./ReplyViews.tsx";
import { useEditing } from "./useEditing.ts";
import { useFocus } from "./useFocus.ts";
import { useJudged } from "./useJudged.ts";
import { VerdictBar } from "./VerdictBar.tsx";

export type ReplyPaneProps = {
  sourceId: string;
  target: Target;
  /** The finished run to show. Without one, the pane offers to paste a reply. */
  reply?: Reply;
  /** The arguments that were sent, for the bug report. */
  argumentsText?: string;
  /** A call is under way. */
  running?: boolean;
};

const WARM_UP_MS = 400;

export function ReplyPane(props: ReplyPaneProps) {
  return <Pane key={editKey(props.sourceId, props.target)} {...props} />;
}

function Pane({ sourceId, target: given, reply: run, argumentsText, running }: ReplyPaneProps) {
  // The key keeps it the same in meaning, and this keeps it the same object.
  const [target] = useState(given);
  const { edit, pasted, onEdit, startFrom } = useEditing(sourceId, target, run?.id);
  const editing = running ? undefined : edit;
  const reply = running ? undefined : editing ? pasted : run;
  const { judged, pending, error } = useJudged(reply, editing !== undefined);
  const { focus, goToStep, goToValue } = useFocus(judged);
  const size = judged?.reply.body.size ?? 0;

  // The worker starts ahead of the reply, so that the verdict does not wait for it, but after the schema is on screen.
  useEffect(() => {
    const timer = setTimeout(() => replyJudge.start(), running ? 0 : WARM_UP_MS);
    return () => clearTimeout(timer);
  }, [running]);

  return (
    <section aria-label="Result" className="flex min-h-0 min-w-0 flex-1 flex-col">
      <VerdictBar judged={judged} waiting={running ? "Running…" : pending ? "Checking…" : undefined}>
        {!editing && judged && size > 0 && size <= MOST_EDITABLE && (
          <IconButton icon={Pencil} label="Edit this reply" onClick={() => startFrom(judged).catch(notifyError)} />
        )}
        {!editing && judged && (
          <IconButton icon={ClipboardPaste} label="Paste a reply" onClick={() => onEdit({ open: true })} />
        )}
        <ReplyActions
          judged={judged}
          argumentsText={editing ? undefined : argumentsText}
          canKeep={editing !== undefined}
        />
      </VerdictBar>
      {editing && (
        <ReplyEditor
          onEdit={onEdit}
          edit={editing}
          sourceId={sourceId}
          target={target}
          judged={pending ? undefined : judged}
          focus={focus}
        />
      )}
      {error && (
        <Notice tone="danger" className="m-3">
          {error}
        </Notice>
      )}
      {judged && <FindingList judged={judged} focus={focus} onStep={goToStep} />}
      {judged && judged.reply.head.kind !== "failed" && (
        <ReplyViews judged={judged} focus={focus} onValue={goToValue} />
      )}
      {!reply && !editing && !running && <NoReply onEdit={onEdit} isTool={"tool" in target} />}
    </section>
  );
}
