import { ClipboardPaste, Pencil } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { essentialType } from "../../core/reply/head.ts";
import type { Reply, Target } from "../../state/judge.ts";
import { changeEdit, closeEdit, editKey, useEdit } from "../../state/judge-edits.ts";
import { replyJudge } from "../../state/judge-worker.ts";
import { notify, notifyError } from "../../state/notices.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { FindingList } from "./FindingList.tsx";
import { NoReply } from "./NoReply.tsx";
import { ReplyActions } from "./ReplyActions.tsx";
import { ReplyEditor } from "./ReplyEditor.tsx";
import { ReplyViews } from "./ReplyViews.tsx";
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

let pastes = 0;

export function ReplyPane(props: ReplyPaneProps) {
  const key = editKey(props.sourceId, props.target);
  return <Pane key={key} editKey={key} {...props} />;
}

function Pane({
  editKey,
  sourceId,
  target: given,
  reply: run,
  argumentsText,
  running,
}: ReplyPaneProps & { editKey: string }) {
  const [target] = useState(given);
  const edit = useEdit(editKey);
  const editing = edit?.open && !running ? edit : undefined;
  const { content, status, mediaType } = editing ?? {};
  const pasted = useMemo((): Reply | undefined => {
    if (content === undefined || (typeof content === "string" && content.trim() === "")) return undefined;
    return {
      id: `pasted ${++pastes}`,
      sourceId,
      target,
      head: { kind: "pasted", status, mediaType },
      body: new Blob([content]),
    };
  }, [sourceId, target, content, status, mediaType]);

  const reply = running ? undefined : editing ? pasted : run;
  const { judged, pending, error } = useJudged(reply);
  const { focus, goToStep, goToValue } = useFocus(judged);

  // A new run, or another one chosen from the history, takes the place of an edit.
  const [firstRun] = useState(run?.id);
  useEffect(() => {
    if (running || run?.id !== firstRun) closeEdit(editKey);
    // The worker starts while the call is under way, so that the verdict does not wait for it.
    if (running) replyJudge.start();
  }, [editKey, running, run?.id, firstRun]);

  async function editRun() {
    if (!judged) return;
    const { head } = judged.reply;
    const status = head.kind === "http" ? String(head.status) : head.kind === "pasted" ? head.status : undefined;
    const content = await judged.ask.editableText();
    changeEdit(editKey, { content, status, mediaType: essentialType(head), open: true });
    if (edit?.content && edit.content !== content) {
      notify("This replaced the reply that you pasted before.", "info", {
        label: "Undo",
        run: () => changeEdit(editKey, { ...edit, open: true }),
      });
    }
  }

  return (
    <section aria-label="Result" className="flex min-h-0 min-w-0 flex-1 flex-col">
      <VerdictBar judged={judged} waiting={running ? "Running…" : pending ? "Checking…" : undefined}>
        {!editing && judged && judged.reply.body.size > 0 && (
          <IconButton icon={Pencil} label="Edit this reply" onClick={() => editRun().catch(notifyError)} />
        )}
        {!editing && judged && (
          <IconButton icon={ClipboardPaste} label="Paste a reply" onClick={() => changeEdit(editKey, { open: true })} />
        )}
        <ReplyActions
          judged={judged}
          argumentsText={editing ? undefined : argumentsText}
          canKeep={editing !== undefined}
        />
      </VerdictBar>
      {editing && (
        <ReplyEditor
          editKey={editKey}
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
      {!reply && !editing && !running && <NoReply editKey={editKey} isTool={"tool" in target} />}
    </section>
  );
}
