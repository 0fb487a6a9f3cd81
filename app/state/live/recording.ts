// The sources that are recordings of `outshape watch`. Their files are followed like any other.

import type { SourceContent } from "../../core/wire/content.ts";
import type { CallRow, RecordingRef } from "../../workers/documents/live.ts";
import { createOnUse, once } from "../on-use.ts";
import { showRun } from "../runs/runs.ts";
import { type OpenDocument, useDocuments } from "../sources/documents.ts";
import { showPanel } from "../view/layout.ts";
import { notifyError } from "../view/notices.ts";
import { navigate } from "../view/selection.ts";
import { liveWork } from "./live.ts";

type Documents = ReadonlyMap<string, OpenDocument>;
type OpenRecording = { ref: RecordingRef; calls: CallRow[] };

export const useRecordings = createOnUse<Record<string, OpenRecording | undefined>>({}, () => startRecordings());

let reads = 0;
const shownReads = new Map<string, number>();

async function read(sourceId: string, content: SourceContent): Promise<void> {
  const number = ++reads;
  const ref = { key: crypto.randomUUID(), text: content.text };
  const calls = await liveWork.recordedCalls(ref);
  // A growing file may always have newer text by now, so only a later read that is shown already stands before it.
  if (!useDocuments.getState().documents.has(sourceId) || number < (shownReads.get(sourceId) ?? 0)) return;
  shownReads.set(sourceId, number);
  const isNew = calls && !useRecordings.getState()[sourceId];
  useRecordings.setState({ [sourceId]: calls && { ref, calls } });
  if (isNew) showPanel("recording");
}

function follow(documents: Documents, before: Documents): void {
  for (const [id, { content, outline }] of documents) {
    if (outline.kind === "mcp" && content !== before.get(id)?.content) read(id, content).catch(notifyError);
  }
  for (const id of before.keys()) if (!documents.has(id)) useRecordings.setState({ [id]: undefined });
}

const startRecordings: () => void = once(() => {
  follow(useDocuments.getState().documents, new Map());
  useDocuments.subscribe((now, before) => follow(now.documents, before.documents));
});

/** Puts a recorded call's arguments and reply beside its tool's schema. */
export async function showRecordedCall(sourceId: string, { ref }: OpenRecording, index: number): Promise<void> {
  const [{ replaceDraft }, call] = await Promise.all([import("../runs/drafts.ts"), liveWork.recordedCall(ref, index)]);
  navigate({ source: sourceId, tool: call.toolId });
  replaceDraft(sourceId, call.toolId, call.argumentsText);
  showRun({ id: `${ref.key} ${index}`, sourceId, ...call });
}
