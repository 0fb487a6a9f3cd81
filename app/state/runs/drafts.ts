import { withoutMasks } from "../../core/form/masks.ts";
import { createOnUse, once } from "../on-use.ts";
import { onProxyBack } from "../proxy/events.ts";
import { collection } from "../store/store.ts";
import { tabRecord } from "../store/tab-record.ts";
import { notify } from "../view/notices.ts";
import { maskArguments } from "./calls.ts";
import { toolKey, useRuns } from "./runs.ts";

/** The arguments being written for each tool, as JSON text, by `toolKey`. */
export const useDrafts = createOnUse<{ texts: Record<string, string>; restored: boolean }>(
  {
    texts: {},
    restored: false,
  },
  () => startDrafts(),
);

const stored = collection<string>("drafts", 1, (text) => typeof text === "string");
/** The store has the latest draft of any tab. A tab also keeps its own, so that a reload never swaps in another's. */
const thisTab = tabRecord<[key: string, text: string][]>("drafts", (list) =>
  (list as unknown[]).flat().every((each) => typeof each === "string"),
);
const ownDrafts = new Map<string, string>();
/** Session storage is written on the main thread, at each keystroke. */
const OWN_CHARACTERS = 200_000;
const saving = new Set<string>();

export const useDraft = (sourceId: string, toolId: string): string | undefined =>
  useDrafts(({ texts }) => texts[toolKey(sourceId, toolId)]);

export function setDraft(sourceId: string, toolId: string, text: string): void {
  void startDrafts();
  useDrafts.setState(({ texts }) => ({ texts: { ...texts, [toolKey(sourceId, toolId)]: text } }));
  void save(sourceId, toolId);
}

/** Gives what undoes it, unless the text that it replaces was run and is in the history. */
export function swapDraft(sourceId: string, toolId: string, text: string): (() => void) | undefined {
  const key = toolKey(sourceId, toolId);
  const before = useDrafts.getState().texts[key];
  setDraft(sourceId, toolId, text);
  if (before === undefined || before === text || before === useRuns.getState().shown[key]?.argumentsText)
    return undefined;
  return () => setDraft(sourceId, toolId, before);
}

/** For text that the user did not type. */
export function replaceDraft(sourceId: string, toolId: string, text: string): void {
  const run = swapDraft(sourceId, toolId, text);
  if (run) notify("The arguments were replaced.", "info", { label: "Undo", run });
}

/** There is no delay to lose a keystroke in: while one text is being masked, only the newest waits. */
async function save(sourceId: string, toolId: string): Promise<void> {
  const key = toolKey(sourceId, toolId);
  if (saving.has(key)) return;
  saving.add(key);
  const latest = () => useDrafts.getState().texts[key];
  for (let done: string | undefined, text = latest(); text !== undefined && text !== done; text = latest()) {
    // Without its source the secrets in a draft cannot be told, so it stays in memory.
    const masked = await maskArguments(sourceId, toolId, text).catch(() => undefined);
    if (masked !== undefined && latest() !== undefined) storeDraft(key, masked);
    done = text;
  }
  saving.delete(key);
}

function storeDraft(key: string, text: string): void {
  void stored.put(key, text);
  ownDrafts.delete(key);
  if (text.length <= OWN_CHARACTERS) ownDrafts.set(key, text);
  let room = OWN_CHARACTERS;
  for (const [each, { length }] of [...ownDrafts].reverse()) {
    room -= length;
    if (room < 0) ownDrafts.delete(each);
  }
  thisTab.write([...ownDrafts]);
}

/** Resolves to what undoes it. */
export async function clearDrafts(): Promise<() => Promise<unknown>> {
  const before = useDrafts.getState().texts;
  useDrafts.setState({ texts: {} });
  ownDrafts.clear();
  thisTab.write([]);
  const putBack = await stored.clear();
  return async () => {
    useDrafts.setState(({ texts }) => ({ texts: { ...before, ...texts } }));
    await putBack();
    await restore();
  };
}

async function restore(): Promise<void> {
  const records = await stored.list();
  const texts = Object.fromEntries([...records, ...ownDrafts].map(([key, text]) => [key, withoutMasks(text)]));
  useDrafts.setState((typed) => ({ texts: { ...texts, ...typed.texts }, restored: true }));
}

export const startDrafts: () => Promise<void> = once(async () => {
  for (const [key, text] of thisTab.read() ?? []) ownDrafts.set(key, text);
  onProxyBack(restore);
  await restore();
});
