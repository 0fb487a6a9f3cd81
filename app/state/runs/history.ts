// Past runs. Only their small entries stay in memory; arguments and replies are read from the store when asked for.

import type { Request } from "../../core/call/model.ts";
import { type Entry, excerptOf, HISTORY_LIMITS, overflowOf, requestLine, statusOf } from "../../core/history/entry.ts";
import type { Outcome, ReplyHead } from "../../core/verdict/model.ts";
import { createOnUse, once } from "../on-use.ts";
import { onProxyBack } from "../proxy/events.ts";
import { maskText } from "../secrets.ts";
import { useDocuments } from "../sources/documents.ts";
import { blobCollection, collection } from "../store/store.ts";
import { upgradeStore } from "../upgrade.ts";
import { maskReply } from "./calls.ts";
import { type ActiveRun, type Run, toolKey, useRuns } from "./runs.ts";

export type Reply = { head: ReplyHead; body: Blob };

/** Newest first. */
export const useHistory = createOnUse<{ entries: Entry[] }>({ entries: [] }, () => startHistory());

const storedEntries = collection<Entry>("runs", 2);
const storedArguments = blobCollection("run-arguments");
const storedReplies = blobCollection("replies");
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
  return storedEntries.put(entry.id, entry);
}

type Sent = { argumentsText: string; shownArguments: string; destination?: string; shown?: Request };

export function requestOf({ shown }: Pick<Sent, "shown">): string | undefined {
  const line = shown && requestLine(shown);
  return line && excerptOf(maskText(line));
}

/** A run is listed from its start, so that one which never ends still leaves its arguments. */
export function recordStart({ id, sourceId, toolId, startedAt }: ActiveRun, sent: Sent): void {
  void startHistory();
  const text = maskText(sent.shownArguments);
  const argumentsCut = text.length > HISTORY_LIMITS.excerpt;
  if (text !== sent.argumentsText) unmasked.set(id, sent.argumentsText);
  if (argumentsCut) void storedArguments.put(id, new Blob([text]));
  void put({
    id,
    sourceId,
    sourceName: maskText(useDocuments.getState().documents.get(sourceId)?.outline.title ?? sourceId),
    toolId,
    startedAt,
    destination: sent.destination && maskText(sent.destination),
    request: requestOf(sent),
    arguments: argumentsCut ? excerptOf(text) : text,
    argumentsCut,
  });
  for (const entry of overflowOf(useHistory.getState().entries).runs) removeRun(entry);
}

/** Resolves once the reply is in the store, or waits there to be saved. */
export async function recordEnd(run: Run, outcome: Outcome): Promise<void> {
  // A reply that cannot be masked is not stored.
  const safe = await maskReply(run).catch(() => undefined);
  const excerpt = safe ? await replyExcerpt(safe) : "";
  const entry = entryById(run.id);
  if (!entry) return;
  const { head, body } = run;
  const saved = put({
    ...entry,
    end: {
      outcome,
      status: statusOf(head),
      elapsedMs: head.elapsedMs,
      bytes: body.size,
      excerpt,
      masked: safe?.head.masked ?? false,
      bodyStart: safe && body.size <= HISTORY_LIMITS.replyBytes ? storeReply(run.id, safe) : undefined,
    },
  });
  for (const old of overflowOf(useHistory.getState().entries).bodies) {
    void put({ ...old, end: old.end && { ...old.end, bodyStart: undefined } });
    void storedReplies.remove(old.id);
  }
  await saved;
}

async function replyExcerpt({ head, body }: Reply): Promise<string> {
  if (head.kind === "failed") return excerptOf(head.findings?.[0]?.message ?? "");
  const start = await body.slice(0, HISTORY_LIMITS.excerpt).text();
  return start.includes("\0") ? "" : excerptOf(start);
}

/** One record for both, since each write waits for the disk. Joining Blobs copies no bytes. */
function storeReply(id: string, { head, body }: Reply): number {
  const start = new Blob([JSON.stringify(head)]);
  void storedReplies.put(id, new Blob([start, body]));
  return start.size;
}

/** With their secrets, if this tab sent them. */
export const argumentsOf = async (entry: Entry): Promise<string | undefined> =>
  unmasked.get(entry.id) ?? maskedArgumentsOf(entry);

export const maskedArgumentsOf = async (entry: Entry): Promise<string | undefined> =>
  entry.argumentsCut ? (await storedArguments.get(entry.id))?.text() : entry.arguments;

export async function replyOf({ id, end }: Entry): Promise<Reply | undefined> {
  const stored = end?.bodyStart ? await storedReplies.get(id) : undefined;
  return (
    stored && { head: JSON.parse(await stored.slice(0, end?.bodyStart).text()), body: stored.slice(end?.bodyStart) }
  );
}

/** A tool's stored replies, newest first. */
export async function repliesOf(sourceId: string, toolId: string): Promise<Reply[]> {
  await startHistory();
  const entries = useHistory.getState().entries.filter((each) => each.sourceId === sourceId && each.toolId === toolId);
  const replies = await Promise.all(entries.map(replyOf));
  return replies.filter((reply) => reply !== undefined);
}

export function removeRun({ id, argumentsCut }: Entry): void {
  list([], [id]);
  if (argumentsCut) void storedArguments.remove(id);
  void storedReplies.remove(id);
  void storedEntries.remove(id);
}

function forget(): void {
  useHistory.setState({ entries: [] });
  useRuns.setState({ outcomes: {} });
  unmasked.clear();
}

export async function clearHistory(): Promise<void> {
  await Promise.all([storedEntries, storedArguments, storedReplies].map((stored) => stored.clear()));
  forget();
  await clearings.put("at", Date.now());
}

async function restore(): Promise<void> {
  await upgradeStore();
  const records = await storedEntries.list();
  const listed = new Set(useHistory.getState().entries.map(({ id }) => id));
  list(records.flatMap(([id, entry]) => (listed.has(id) ? [] : [entry])));
  const outcomes: Record<string, Outcome> = {};
  for (const { sourceId, toolId, end } of useHistory.getState().entries) {
    if (end) outcomes[toolKey(sourceId, toolId)] ??= end.outcome;
  }
  useRuns.setState((runs) => ({ outcomes: { ...outcomes, ...runs.outcomes } }));
}

export const startHistory: () => Promise<void> = once(async () => {
  // A tab that opened with a stale token could read nothing.
  onProxyBack(restore);
  storedEntries.watch((id, entry) => (entry ? list([entry]) : list([], [id])));
  clearings.watch(forget);
  await restore();
});
