// Replies that the user has pasted or edited, one for each tool or named schema.

import { maskPasted } from "../masking.ts";
import { createOnUse, once } from "../on-use.ts";
import { collection } from "../store/store.ts";
import type { Target } from "./judge.ts";

export type Edit = {
  /** A file, or a paste too long for the editor, is a Blob. */
  content: string | Blob;
  /** Of the HTTP response that it stands for. */
  status?: string;
  mediaType?: string;
  /** Whether it is shown, and the id of the run that it is shown in place of. */
  open: boolean;
  over?: string;
};

/** Longer text would make each keystroke a long task. */
export const MOST_EDITABLE = 500_000;
const SAVE_DELAY_MS = 400;

const stored = collection<Edit>("pasted", 1, (edit) => {
  const { content, status = "", mediaType = "" } = edit as Edit;
  return [content, status, mediaType].every((each) => typeof each === "string");
});
const timers = new Map<string, ReturnType<typeof setTimeout>>();

const useEdits = createOnUse<{ edits: ReadonlyMap<string, Edit> }>({ edits: new Map() }, () => startEdits());

export const editKey = (sourceId: string, target: Target): string =>
  "tool" in target ? `${sourceId} tool ${target.tool}` : `${sourceId} schema ${target.name}`;

export const useEdit = (key: string): Edit | undefined => useEdits(({ edits }) => edits.get(key));

export function changeEdit(key: string, change: Partial<Edit>): void {
  const { edits } = useEdits.getState();
  const edit = { content: "", open: false, ...edits.get(key), ...change };
  if (typeof edit.content === "string" && edit.content.length > MOST_EDITABLE) edit.content = new Blob([edit.content]);
  useEdits.setState({ edits: new Map(edits).set(key, edit) });
  clearTimeout(timers.get(key));
  timers.set(key, setTimeout(save, SAVE_DELAY_MS, key, edit));
}

async function save(key: string, edit: Edit): Promise<void> {
  timers.delete(key);
  const { content, status, mediaType } = edit;
  if (typeof content !== "string" || content === "") return void stored.remove(key);
  const [, sourceId = "", kind, name = ""] = /^(.*?) (tool|schema) (.*)$/s.exec(key) ?? [];
  const target = kind === "tool" ? { tool: name } : { name };
  // Without its source the secrets in it cannot be told, so it stays in memory.
  const masked = await maskPasted(sourceId, target, { kind: "pasted", status, mediaType }, content).catch(
    () => undefined,
  );
  if (masked !== undefined && useEdits.getState().edits.get(key) === edit)
    void stored.put(key, { ...edit, content: masked });
}

/** Resolves to what undoes it. */
export async function clearEdits(): Promise<() => Promise<unknown>> {
  await startEdits();
  const before = useEdits.getState().edits;
  for (const timer of timers.values()) clearTimeout(timer);
  useEdits.setState({ edits: new Map() });
  const putBack = await stored.clear();
  return () => {
    useEdits.setState(({ edits }) => ({ edits: new Map([...before, ...edits]) }));
    return putBack();
  };
}

export const startEdits: () => Promise<void> = once(async () => {
  const records = await stored.list();
  useEdits.setState(({ edits }) => ({ edits: new Map([...records, ...edits]) }));
});
