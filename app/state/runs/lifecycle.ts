// A run's life: sent, awaited (also across a reload), shown, judged, and only then stored.
import { failedReply } from "../../core/call/failure.ts";
import type { CallSettings } from "../../core/call/model.ts";
import { messageOf } from "../../core/problem.ts";
import { judgeRun } from "../judge/judge.ts";
import { once } from "../on-use.ts";
import { onProxyEvent } from "../proxy/events.ts";
import { useDocuments } from "../sources/documents.ts";
import { tabRecord } from "../store/tab-record.ts";
import { attachmentsOf } from "./attachments.ts";
import { awaitReply, cancelCall, maskArguments, prepareWith, releaseRun, sendCall } from "./calls.ts";
import { argumentsOf, entryById, type Reply, recordEnd, recordStart, startHistory } from "./history.ts";
import { type ActiveRun, type Run, setLastOutcome, showRun, toolKey, useRuns } from "./runs.ts";
import { settingsFor, startSettings } from "./settings.ts";
import { startTimeLimit, useTimeLimit } from "./time-limit.ts";

type Request = { sourceId: string; toolId: string; argumentsText: string };

/** What a resent run takes in place of the settings and files of the playground. */
type Replay = { settings: CallSettings; files: File[] };

/** This tab's runs that the proxy may still hold. */
const thisTab = tabRecord<ActiveRun[]>("runs", (runs) =>
  (runs as ActiveRun[]).every(({ id }) => typeof id === "string"),
);
const unfinished = new Map<string, ActiveRun>();
/** Cancel may be pressed before the proxy has heard of the run. */
const sending = new Map<string, Promise<unknown>>();

const keyOf = (run: Omit<Request, "argumentsText">) => toolKey(run.sourceId, run.toolId);

const newRun = ({ sourceId, toolId }: Omit<Request, "argumentsText">): ActiveRun => ({
  // `randomUUID` is missing on a plain HTTP host.
  id: crypto.randomUUID?.() ?? crypto.getRandomValues(new Uint32Array(4)).join("-"),
  sourceId,
  toolId,
  startedAt: Date.now(),
});

function setActive(key: string, run: ActiveRun | undefined): void {
  const { [key]: _before, ...others } = useRuns.getState().active;
  useRuns.setState({ active: run ? { ...others, [key]: run } : others });
}

/** Does nothing while the tool is already running. A call that cannot be made ends as a failed run that says why. */
export async function startRun(request: Request, replay?: Replay): Promise<void> {
  followRuns();
  if (useRuns.getState().active[keyOf(request)]) return;
  const run = newRun(request);
  setActive(keyOf(run), run);
  const sent = send(run, request.argumentsText, replay).then(() => undefined, notSent);
  sending.set(run.id, sent);
  const refusal = await sent;
  sending.delete(run.id);
  await finish({ ...run, argumentsText: request.argumentsText, ...(refusal ?? (await awaitReply(run.id))) });
}

async function send(run: ActiveRun, argumentsText: string, replay?: Replay): Promise<void> {
  await Promise.all([startTimeLimit(), startSettings()]);
  const settings = {
    ...(replay?.settings ?? settingsFor(run.sourceId, run.toolId)),
    timeoutMs: useTimeLimit.getState().ms,
  };
  const prepared = await prepareWith(run.sourceId, run.toolId, argumentsText, settings);
  const files = replay?.files ?? attachmentsOf(prepared.call);
  thisTab.write([...unfinished.set(run.id, run).values()]);
  const taken = sendCall(run.id, run.sourceId, prepared.call, files);
  recordStart(run, argumentsText, prepared.shownArguments, { ...prepared, files });
  await taken;
}

const notSent = (error: unknown): Reply => ({
  head: failedReply({ rule: "not-sent", message: messageOf(error) }).head,
  body: new Blob(),
});

async function finish(run: Run): Promise<void> {
  const key = keyOf(run);
  showRun(run);
  if (useRuns.getState().active[key]?.id === run.id) setActive(key, undefined);
  const verdict = await judgeRun({ ...run, target: { tool: run.toolId } });
  setLastOutcome(key, verdict.outcome);
  await recordEnd(run, verdict);
  if (!unfinished.delete(run.id)) return;
  thisTab.write([...unfinished.values()]);
  await releaseRun(run.id);
}

export async function cancelRun(id: string): Promise<void> {
  await sending.get(id);
  await cancelCall(id);
}

/** Shows, judges and keeps a reply that was recorded elsewhere. */
export async function addPastedRun(given: Omit<Request, "argumentsText"> & Partial<Request> & Reply): Promise<void> {
  const { argumentsText = "{}", head, body } = given;
  const run = newRun(given);
  recordStart(run, argumentsText, await maskArguments(run.sourceId, run.toolId, argumentsText));
  await finish({ ...run, argumentsText, head, body });
}

/** Follows progress, and takes up the runs that this tab began before a reload. It sends nothing again. */
export const followRuns = once(() => {
  onProxyEvent("progress", ({ run: runId, progress, total, message }) => {
    const run = Object.values(useRuns.getState().active).find(({ id }) => id === runId);
    if (run) setActive(keyOf(run), { ...run, progress: { progress, total, message } });
  });
  for (const run of thisTab.read() ?? []) {
    unfinished.set(run.id, run);
    void resume(run);
  }
});

async function resume(run: ActiveRun): Promise<void> {
  setActive(keyOf(run), run);
  await startHistory();
  const entry = entryById(run.id);
  if (entry?.end) {
    unfinished.delete(run.id);
    thisTab.write([...unfinished.values()]);
    return setActive(keyOf(run), undefined);
  }
  const [reply, argumentsText = "{}"] = await Promise.all([awaitReply(run.id), entry && argumentsOf(entry)]);
  await sourceOpen(run.sourceId);
  await finish({ ...run, argumentsText, ...reply });
}

function sourceOpen(id: string): Promise<void> {
  return new Promise((resolve) => {
    const check = () => {
      if (!useDocuments.getState().documents.has(id)) return;
      stop();
      resolve();
    };
    const stop = useDocuments.subscribe(check);
    check();
  });
}
