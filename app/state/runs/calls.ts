// The page's side of a call: building it in the worker, and running it through the proxy.
import { failedReply } from "../../core/call/failure.ts";
import type { Call, CallSettings, PreparedCall, RunEnd } from "../../core/call/model.ts";
import { messageOf } from "../../core/problem.ts";
import type { ReplyHead, Verdict } from "../../core/verdict/model.ts";
import type { Masking } from "../../workers/documents/calls.ts";
import { proxyFetch, proxyJson } from "../proxy/proxy.ts";
import { marksOf, rememberSecrets, secretValues } from "../secrets.ts";
import { workerGroup } from "../sources/documents.ts";
import { settingsFor, startSettings } from "./settings.ts";

type Reply = { head: ReplyHead; body: Blob };

const worker = workerGroup<typeof import("../../workers/documents/calls.ts")>("calls");
const pathOf = (runId: string) => `/runs/${encodeURIComponent(runId)}`;

/** Sends nothing and remembers nothing. Throws a `Problem` when no request can be built. */
export async function prepareCall(
  sourceId: string,
  toolId: string,
  text: string,
  timeoutMs?: number,
): Promise<PreparedCall> {
  await startSettings();
  return prepareWith(sourceId, toolId, text, { ...settingsFor(sourceId, toolId), timeoutMs });
}

export const prepareWith = (sourceId: string, toolId: string, text: string, settings: CallSettings) =>
  worker.prepare(sourceId, toolId, text, settings);

/** Resolves once the proxy has taken the call on. From then it goes on without this tab. */
export async function sendCall(runId: string, sourceId: string, call: Call, files: File[]): Promise<void> {
  rememberSecrets(call.secrets);
  const body = new FormData();
  body.set("source", sourceId);
  body.set("call", JSON.stringify(call));
  for (const file of files) body.append("file", file, "attachment");
  await proxyFetch(pathOf(runId), { method: "POST", body });
}

/** Waits for a run to end, also one that began before a reload. It never rejects. */
export async function awaitReply(runId: string): Promise<Reply> {
  try {
    const { head, secrets } = await awaitEnd(runId);
    rememberSecrets(secrets);
    return { head, body: await (await proxyFetch(`${pathOf(runId)}/body`)).blob() };
  } catch (error) {
    return { head: failedReply({ rule: "run-lost", message: messageOf(error) }).head, body: new Blob() };
  }
}

/** The proxy lets go of each request after a while, since a browser has only six connections for all its runs. */
async function awaitEnd(runId: string): Promise<RunEnd> {
  for (;;) {
    const end = await proxyJson<RunEnd | null>(pathOf(runId));
    if (end) return end;
  }
}

/** A run that the proxy no longer has, or cannot be asked about, ends as failed in `awaitReply` all the same. */
const tell = (path: string, method: string): Promise<unknown> => proxyFetch(path, { method }).catch(() => {});

export const cancelCall = (runId: string) => tell(`${pathOf(runId)}/cancel`, "POST");

/** Lets the proxy forget a reply that the page has kept. */
export const releaseRun = (runId: string) => tell(pathOf(runId), "DELETE");

async function maskingFor(sourceId: string, toolId: string): Promise<Masking> {
  await startSettings();
  return { sourceId, toolId, secrets: secretValues(), marks: marksOf(sourceId) };
}

/** A reply, and its verdict if one is given, as they may be stored or exported. */
export async function maskReply(
  { sourceId, toolId, head, body }: Reply & { sourceId: string; toolId: string },
  verdict?: Verdict,
): Promise<Reply & { verdict?: Verdict }> {
  const { found, ...safe } = await worker.maskReply(await maskingFor(sourceId, toolId), head, body, verdict);
  // A token that a login has issued is soon pasted into another call.
  rememberSecrets(found);
  return safe;
}

/** Arguments as they may be stored or exported, whether or not they are valid JSON. */
export const maskArguments = async (sourceId: string, toolId: string, text: string): Promise<string> =>
  worker.maskArguments(await maskingFor(sourceId, toolId), text, settingsFor(sourceId, toolId).mediaType);
