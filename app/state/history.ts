// Past runs. Only their small entries stay in memory; arguments and replies are read from the store when asked for.
import { create } from "zustand";
import type { Request } from "../core/call/model.ts";
import { type Entry, excerptOf, HISTORY_LIMITS, overflowOf, requestLine, statusOf } from "../core/history/entry.ts";
import { MASK } from "../core/secrets/mask.ts";
import type { Outcome, ReplyHead } from "../core/verdict/model.ts";
import { maskReply } from "./calls.ts";
import { useDocuments } from "./documents.ts";
import { onProxyBack } from "./proxy-events.ts";
import { type ActiveRun, type Run, toolKey, useRuns } from "./runs.ts";
import { maskText, secretValues } from "./secrets.ts";
import { blobCollection, collection } from "./store.ts";

/** Newest first. */
export const useHistory = create<{ entries: Entry[] }>(() => ({ entries: [] }));

const keptEntries = collection<Entry>("runs");
const keptArguments = blobCollection("run-arguments");
const keptHeads = collection<ReplyHead>("run-heads");
const keptBodies = blobCollection("replies");
/** Other tabs hear of a record that is put, but not of a collection that is cleared. */
const clearings = collection<number>("history-cleared");

/** Arguments that hold secrets, by run, so that they can be sent again until the tab closes. */
const unmasked = new Map<string, string>();

export const entryById = (id: string) => useHistory.getState().entries.find((entry) => entry.id === id);

function list(changed: Entry[], removed: string[] = []): void {
  const stale = new Set([...removed, ...changed.map(({ id }) => id)]);
  const entries = [...changed, ...useHistory.getState().entries.filter(({ id }) => !stale.has(id))];
  useHistory.setState({ entries: entries.sort((a, b) => b.startedAt - a.startedAt) });
  for (const id of removed) unmasked.delete(id);
}

function put(entry: Entry): Promise<boolean> {
  list([entry]);
  return keptEntries.put(entry.id, entry);
}

type Sent = { argumentsText: string; shownArguments: string; destination?: string; shown?: Request };

export function requestOf({ shown }: Pick<Sent, "shown">): string | undefined {
  const line = shown && requestLine(shown);
  return line && excerptOf(maskText(line));
}

/** A run is listed from its start, so that one which never ends still leaves its arguments. */
export function recordStart({ id, sourceId, toolId, startedAt }: ActiveRun, sent: Sent): void {
  const { argumentsText, shownArguments, destination } = sent;
  const text = maskText(shownArguments);
  const sourceName = maskText(useDocuments.getState().documents.get(sourceId)?.outline.title ?? sourceId);
  if (text !== argumentsText) unmasked.set(id, argumentsText);
  void keptArguments.put(id, new Blob([text]));
  const where = destination && maskText(destination);
  void put({
    id,
    sourceId,
    sourceName,
    toolId,
    startedAt,
    destination: where,
    request: requestOf(sent),
    arguments: excerptOf(text),
  });
  for (const entry of overflowOf(useHistory.getState().entries).runs) removeRun(entry.id);
}

/** Resolves once the reply is in the store, or waits there to be saved. */
export async function recordEnd(run: Run, outcome: Outcome): Promise<void> {
  // A reply that cannot be masked is not kept.
  const safe = await maskReply(run).catch(() => undefined);
  const start = (await safe?.body.slice(0, HISTORY_LIMITS.excerpt).text()) ?? "";
  const entry = entryById(run.id);
  if (!entry) return;
  const hasBody = safe !== undefined && safe.body.size <= HISTORY_LIMITS.replyBytes;
  const failure = safe?.head.kind === "failed" ? safe.head.findings?.[0]?.message : undefined;
  const excerpt = excerptOf(failure ?? (start.includes("\0") ? "" : start));
  // A secret as long as the mask leaves the size as it was.
  const masked = safe?.body.size !== run.body.size || secretValues().some(({ length }) => length === MASK.length);
  if (safe) void keptHeads.put(run.id, safe.head);
  if (hasBody) void keptBodies.put(run.id, safe.body);
  const { elapsedMs } = run.head;
  const end = { outcome, status: statusOf(run.head), elapsedMs, bytes: run.body.size, excerpt, masked, hasBody };
  const saved = put({ ...entry, end });
  for (const old of overflowOf(useHistory.getState().entries).bodies) {
    void put({ ...old, end: old.end && { ...old.end, hasBody: false } });
    void keptBodies.remove(old.id);
  }
  await saved;
}

/** With its secrets, if this tab sent it. */
export const argumentsOf = async (id: string): Promise<string | undefined> => unmasked.get(id) ?? maskedArgumentsOf(id);

export const maskedArgumentsOf = async (id: string): Promise<string | undefined> =>
  (await keptArguments.get(id))?.text();

export async function replyOf({ id, end }: Entry): Promise<{ head?: ReplyHead; body?: Blob }> {
  const [head, body] = await Promise.all([keptHeads.get(id), end?.hasBody ? keptBodies.get(id) : undefined]);
  return { head, body };
}

/** A tool's kept replies, newest first. */
export async function repliesOf(sourceId: string, toolId: string): Promise<{ head: ReplyHead; body: Blob }[]> {
  await historyRestored;
  const entries = useHistory.getState().entries.filter((each) => each.sourceId === sourceId && each.toolId === toolId);
  const replies = await Promise.all(entries.map(replyOf));
  return replies.flatMap(({ head, body }) => (head && body ? [{ head, body }] : []));
}

export function removeRun(id: string): void {
  list([], [id]);
  for (const kept of [keptBodies, keptHeads, keptArguments, keptEntries]) void kept.remove(id);
}

function forget(): void {
  useHistory.setState({ entries: [] });
  useRuns.setState({ outcomes: {} });
  unmasked.clear();
}

export async function clearHistory(): Promise<void> {
  await Promise.all([keptEntries, keptArguments, keptHeads, keptBodies].map((kept) => kept.clear()));
  forget();
  await clearings.put("at", Date.now());
}

async function restore(): Promise<void> {
  const stored = await keptEntries.list();
  const listed = new Set(useHistory.getState().entries.map(({ id }) => id));
  list(stored.flatMap(([id, entry]) => (listed.has(id) ? [] : [entry])));
  const outcomes: Record<string, Outcome> = {};
  for (const { sourceId, toolId, end } of useHistory.getState().entries) {
    if (end) outcomes[toolKey(sourceId, toolId)] ??= end.outcome;
  }
  useRuns.setState((runs) => ({ outcomes: { ...outcomes, ...runs.outcomes } }));
}

export const historyRestored = restore();
// A tab that opened with a stale token could read nothing.
onProxyBack(restore);
keptEntries.watch((id, entry) => (entry ? list([entry]) : list([], [id])));
clearings.watch(forget);
