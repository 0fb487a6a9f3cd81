import { useCallback, useMemo } from "react";
import { essentialType } from "../../core/reply/head.ts";
import { changeEdit, type Edit, editKey, MOST_EDITABLE, useEdit } from "../../state/judge/edits.ts";
import type { Reply, Target } from "../../state/judge/judge.ts";
import { notify } from "../../state/view/notices.ts";
import type { Judged } from "./useJudged.ts";

export type OnEdit = (change: Partial<Edit>) => void;

let versions = 0;

/** The text that the user has put in a run's place. It gives way to the next run, or to one from the history. */
export function useEditing(sourceId: string, target: Target, runId: string | undefined) {
  const key = editKey(sourceId, target);
  const kept = useEdit(key);
  const edit = kept?.open && (runId === undefined || runId === kept.over) ? kept : undefined;
  const onEdit: OnEdit = useCallback((change) => changeEdit(key, { ...change, over: runId }), [key, runId]);

  const { content, status, mediaType } = edit ?? {};
  const pasted = useMemo((): Reply | undefined => {
    if (content === undefined || (typeof content === "string" && content.trim() === "")) return undefined;
    const head = { kind: "pasted", status, mediaType } as const;
    return { id: `edit ${++versions}`, sourceId, target, head, body: new Blob([content]) };
  }, [sourceId, target, content, status, mediaType]);

  async function startFrom({ ask, reply: { head } }: Judged): Promise<void> {
    const status = head.kind === "http" ? String(head.status) : head.kind === "pasted" ? head.status : undefined;
    const content = await ask.editableText(MOST_EDITABLE);
    onEdit({ content, status, mediaType: essentialType(head), open: true });
    if (!kept?.content || kept.content === content) return;
    const undo = { label: "Undo", run: () => onEdit({ ...kept, open: true }) };
    notify("This replaced the reply that you pasted before.", "info", undo);
  }

  return { edit, pasted, onEdit, startFrom };
}
