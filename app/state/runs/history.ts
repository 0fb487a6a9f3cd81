// Past runs. Only their small entries stay in memory; arguments and replies are read from the store when asked for.

import type { PreparedCall, Request } from "../../core/call/model.ts";
import { filesOf } from "../../core/call/values.ts";
import { type Entry, excerptOf, HISTORY_LIMITS, overflowOf, requestLine, statusOf } from "../../core/history/entry.ts";
import { type Entered, type Sent, withoutBody } from "../../core/history/sent.ts";
import { isEntry, isReplyStart } from "../../core/history/shapes.ts";
import { tryParseJson } from "../../core/json/text.ts";
import { replaceSecrets } from "../../core/secrets/bound.ts";
import { MASK } from "../../core/secrets/mask.ts";
import { mapStrings } from "../../core/secrets/strings.ts";
import type { Outcome, ReplyHead, Verdict } from "../../core/verdict/model.ts";
import { createOnUse, once } from "../on-use.ts";
import { onProxyBack } from "../proxy/events.ts";
import { marksOf, pageMasker, useSecrets } from "../secrets.ts";
import { findSource } from "../sources/sources.ts";
import { blobCollection, collection } from "../store/store.ts";
import { upgradeStore } from "../upgrade.ts";
import { maskReply } from "./calls.ts";
import { type ActiveRun, type Run, toolKey, useRuns } from "./runs.ts";
import { maskChoices } from "./settings.ts";

export type Reply = { head: ReplyHead; body: Blob };

/** `verdict` is the one that it had. Version 0.1.0 stored none. */
type StoredReply = Reply & { verdict?: Verdict };

/** Newest first. */
export const useHistory = createOnUse<{ entries: Entry[] }>({ entries: [] }, () => startHistory());

const storedEntries = collection<Entry>("runs", 2, isEntry);
const storedArguments = blobCollection("run-arguments");
const storedReplies = blobCollection("replies");
/** Other tabs hear of a record that is put, but not of a collection that is cleared. */
const clearings = collection<number>("history-cleared");

/** A request with its secrets and files. Its arguments are set only where masking changed them. */
type Exact = { argumentsText?: string; entered?: Entered; request?: Request; files?: File[] };

/** By run, so that it can be sent again until the tab closes. */
const unmasked = new Map<string, Exact>();

export const exactOf = ({ id }: Entry): Exact | undefined => unmasked.get(id);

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

type Made = PreparedCall & { entered: Entered; files: File[] };

function sentOf(sourceId: string, { entered, shown, call, files }: Made, hide: (text: string) => string): Sent {
  const bound = replaceSecrets(entered.bound, () => MASK, useSecrets.getState().plainVariables, marksOf(sourceId));
  const names = filesOf(call);
  return {
    choices: maskChoices(entered.choices),
    ...mapStrings({ bound, request: withoutBody(shown) }, hide),
    files: files.map(({ name, size, lastModified }, at) => ({
      as: hide(names[at] ?? name),
      name: hide(name),
      size,
      lastModified,
    })),
  };
}

/** A run is listed from its start, so that one which never ends still leaves its request. */
export function recordStart(
  { id, sourceId, toolId, startedAt }: ActiveRun,
  argumentsText: string,
  shownArguments: string,
  made?: Made,
): void {
  void startHistory();
  const hide = pageMasker().known;
  const text = hide(shownArguments);
  const argumentsCut = text.length > HISTORY_LIMITS.excerpt;
  const request = made && withoutBody(made.call);
  unmasked.set(id, {
    argumentsText: text === argumentsText ? undefined : argumentsText,
    entered: made?.entered,
    request,
    files: made?.files,
  });
  if (argumentsCut) void storedArguments.put(id, new Blob([text]));
  const line = made && requestLine(made.shown);
  void put({
    id,
    sourceId,
    sourceName: hide(findSource(sourceId)?.name ?? sourceId),
    toolId,
    startedAt,
    destination: made?.destination && hide(made.destination),
    request: line && excerptOf(hide(line)),
    arguments: argumentsCut ? excerptOf(text) : text,
    argumentsCut,
    sent: made && sentOf(sourceId, made, hide),
  });
  for (const entry of overflowOf(useHistory.getState().entries).runs) removeRun(entry);
}

/** Resolves once the reply is in the store, or waits there to be saved. */
export async function recordEnd(run: Run, verdict: Verdict): Promise<void> {
  // A reply that cannot be masked is not stored.
  const safe = await maskReply(run, verdict).catch(() => undefined);
  const excerpt = safe ? await replyExcerpt(safe) : "";
  const entry = entryById(run.id);
  if (!entry) return;
  const { head, body } = run;
  const saved = put({
    ...entry,
    end: {
      outcome: verdict.outcome,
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
function storeReply(id: string, { head, body, verdict }: StoredReply): number {
  const start = new Blob([JSON.stringify({ ...head, verdict })]);
  void storedReplies.put(id, new Blob([start, body]));
  return start.size;
}

/** With their secrets, if this tab sent them. */
export const argumentsOf = async (entry: Entry): Promise<string | undefined> =>
  exactOf(entry)?.argumentsText ?? maskedArgumentsOf(entry);

export const maskedArgumentsOf = async (entry: Entry): Promise<string | undefined> =>
  entry.argumentsCut ? (await storedArguments.get(entry.id))?.text() : entry.arguments;

export async function replyOf({ id, end }: Entry): Promise<StoredReply | undefined> {
  const stored = end?.bodyStart ? await storedReplies.get(id) : undefined;
  const start: unknown = stored && tryParseJson(await stored.slice(0, end?.bodyStart).text());
  if (!stored || !isReplyStart(start)) return undefined;
  const { verdict, ...head } = start as ReplyHead & { verdict?: Verdict };
  return { head, verdict, body: stored.slice(end?.bodyStart) };
}

/** A tool's stored replies, newest first. */
export async function repliesOf(sourceId: string, toolId: string): Promise<Reply[]> {
  await startHistory();
  const entries = useHistory.getState().entries.filter((each) => each.sourceId === sourceId && each.toolId === toolId);
  const replies = await Promise.all(entries.map(replyOf));
  return replies.filter((reply) => reply !== undefined);
}

/** Reads all that is kept of some runs, and resolves to what puts them back. */
async function copyOf(entries: Entry[]): Promise<() => Promise<void>> {
  const read = async (entry: Entry) => {
    const { id, argumentsCut, end } = entry;
    const [args, reply] = await Promise.all([
      argumentsCut && storedArguments.get(id),
      end?.bodyStart && storedReplies.get(id),
    ]);
    return { id, entry, exact: exactOf(entry), args, reply };
  };
  const copies = await Promise.all(entries.map(read));
  return async () => {
    for (const { id, entry, exact, args, reply } of copies) {
      if (exact) unmasked.set(id, exact);
      if (args) void storedArguments.put(id, args);
      if (reply) void storedReplies.put(id, reply);
      void storedEntries.put(id, entry);
    }
    await restore();
  };
}

/** Removes a run, and resolves to what puts it back. */
export async function takeRun(entry: Entry): Promise<() => Promise<void>> {
  const putBack = await copyOf([entryById(entry.id) ?? entry]);
  removeRun(entry);
  return putBack;
}

function removeRun({ id, argumentsCut }: Entry): void {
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

/** Resolves to what undoes it. */
export async function clearHistory(): Promise<() => Promise<void>> {
  const putBack = await copyOf(useHistory.getState().entries);
  await Promise.all([storedEntries, storedArguments, storedReplies].map((stored) => stored.clear()));
  forget();
  await clearings.put("at", Date.now());
  return putBack;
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
