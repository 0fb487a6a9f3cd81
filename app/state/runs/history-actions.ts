// What the user can do with an entry of the history.
import type { Comparison } from "../../core/history/compare.ts";
import type { Entry } from "../../core/history/entry.ts";
import {
  type Entered,
  fits,
  missingFrom,
  refillBound,
  refillChoices,
  settingsOfEntered,
  withoutBody,
} from "../../core/history/sent.ts";
import { tryParseJson } from "../../core/json/text.ts";
import type { Tool } from "../../core/model.ts";
import { messageOf, Problem } from "../../core/problem.ts";
import { listFields } from "../../core/secrets/listing.ts";
import { isMasked } from "../../core/secrets/mask.ts";
import { listOf, quote } from "../../core/text/phrases.ts";
import { useDocuments, workerGroup } from "../sources/documents.ts";
import { fetchTool } from "../sources/tool.ts";
import { showPane } from "../view/layout.ts";
import { dismissNotice, notify, notifyError, useNotices } from "../view/notices.ts";
import { navigate } from "../view/selection.ts";
import { adopt, boundToday } from "./adopt.ts";
import { attachedLike } from "./attachments.ts";
import { prepareWith } from "./calls.ts";
import { argumentsOf, exactOf, maskedArgumentsOf, replyOf, takeRun } from "./history.ts";
import { startRun } from "./lifecycle.ts";
import { showRun, toolKey, useRuns } from "./runs.ts";
import { settingsFor, startSettings } from "./settings.ts";

const worker = workerGroup<typeof import("../../workers/documents/history.ts")>("history");

function goTo({ sourceId, sourceName, toolId }: Entry): void {
  const outline = useDocuments.getState().documents.get(sourceId)?.outline;
  if (!outline) throw new Problem(`Open ${sourceName} again to use this run.`);
  if (!outline.tools.some(({ id }) => id === toolId)) throw new Problem(`${sourceName} no longer has ${toolId}.`);
  navigate({ source: sourceId, tool: toolId });
  showPane("playground");
}

let lastOpened: Entry | undefined;

/** Shows a run's reply beside its tool, and leaves the draft alone. */
export async function openRun(entry: Entry): Promise<void> {
  const { id, sourceId, toolId, startedAt, end } = entry;
  goTo(entry);
  lastOpened = entry;
  if (!end || useRuns.getState().shown[toolKey(sourceId, toolId)]?.id === id) return;
  const [stored, argumentsText = "{}"] = await Promise.all([replyOf(entry), maskedArgumentsOf(entry)]);
  if (lastOpened !== entry) return;
  if (!stored) throw new Problem("This run's reply is not in the store. It can still be resent.");
  const { verdict, ...reply } = stored;
  // The judge takes one id to mean the same bytes, and these may be masked.
  showRun({ id: `${id} past`, sourceId, toolId, startedAt, argumentsText, ...reply, past: { ...end, verdict } });
}

/** Goes to the run's tool, and gives its request with each secret that is entered today in place of its mask. */
async function recall(entry: Entry): Promise<{ tool: Tool; argumentsText: string; entered?: Entered }> {
  const { sourceId, toolId, sent } = entry;
  const argumentsText = await argumentsOf(entry);
  if (argumentsText === undefined) throw new Problem("This run's arguments are not in the store.");
  goTo(entry);
  const [tool] = await Promise.all([fetchTool(sourceId, toolId), startSettings()]);
  if (!sent) return { tool, argumentsText };
  const exact = exactOf(entry)?.entered;
  const choices = exact?.choices ?? refillChoices(sent.choices, settingsFor(sourceId, toolId));
  const bound = refillBound(refillBound(sent.bound, boundToday(sourceId, tool, choices)), exact?.bound ?? {});
  return { tool, argumentsText, entered: { choices, bound } };
}

const filesOf = (entry: Entry) => exactOf(entry)?.files ?? entry.sent?.files.map(attachedLike) ?? [];

function maskedArguments(text: string): string[] {
  if (!isMasked(text)) return [];
  const fields = listFields(tryParseJson(text), undefined).filter(({ hidden }) => hidden.some(isMasked));
  return fields.length > 0 ? fields.map(({ name }) => `the argument ${quote(name)}`) : ["the secret arguments"];
}

function missingOf(entry: Entry, argumentsText: string, entered?: Entered): string[] {
  const files = filesOf(entry);
  return [
    ...maskedArguments(argumentsText),
    ...(entered ? missingFrom(entered) : []),
    ...(entry.sent?.files ?? []).filter((_, at) => !files[at]).map(({ name }) => `the file ${quote(name)}`),
  ];
}

/** It stays until a run starts. */
function warn(message: string): void {
  notify(message, "warning");
  const notice = useNotices.getState().notices.at(-1);
  const stop = useRuns.subscribe(({ active }, before) => {
    if (Object.keys(active).length <= Object.keys(before.active).length) return;
    stop();
    if (notice) dismissNotice(notice);
  });
}

const askFor = (missing: string[], lead = "") =>
  warn(`${lead}Give ${listOf(missing, "and", 10)} again, then press Run. Secrets and files are not kept.`);

/** Puts a run's whole request into the playground. */
export async function editRun(entry: Entry): Promise<void> {
  const request = await recall(entry);
  adopt({ sourceId: entry.sourceId, ...request });
  const missing = missingOf(entry, request.argumentsText, request.entered);
  if (missing.length > 0) askFor(missing);
}

/** Sends the very request that the run sent, whatever has been chosen since. If it cannot, it sends nothing. */
export async function resendRun(entry: Entry): Promise<void> {
  const { sourceId, toolId, sent } = entry;
  const request = await recall(entry);
  const { tool, argumentsText } = request;
  const entered = exactOf(entry)?.entered ?? request.entered ?? { choices: {}, bound: {} };
  const stop = (why: string) => {
    adopt({ sourceId, ...request });
    warn(`Not sent. ${why} Check it under Request, then press Run.`);
  };
  const missing = missingOf(entry, argumentsText, entered);
  if (missing.length > 0) {
    adopt({ sourceId, ...request });
    return askFor(missing, "Not sent. ");
  }
  if (!sent && tool.kind !== "mcp") return stop("Only the arguments of this run were kept.");
  try {
    const settings = settingsOfEntered(tool, entered, settingsFor(sourceId, toolId));
    const { call } = await prepareWith(sourceId, toolId, argumentsText, settings);
    if (!fits(sent?.request, withoutBody(call)))
      return stop("The description has changed, so the request is no longer the same.");
    await startRun({ sourceId, toolId, argumentsText }, { settings, files: filesOf(entry) as File[] });
  } catch (error) {
    stop(messageOf(error));
  }
}

export async function deleteRun(entry: Entry): Promise<void> {
  const putBack = await takeRun(entry);
  notify(`Deleted a run of ${entry.toolId}.`, "info", { label: "Undo", run: () => putBack().catch(notifyError) });
}

export async function compareEntries(a: Entry, b: Entry): Promise<Comparison> {
  const read = async (entry: Entry) => {
    const exact = exactOf(entry);
    return {
      ...(await replyOf(entry)),
      entry,
      argumentsText: (await maskedArgumentsOf(entry)) ?? "",
      exact: exact && { argumentsText: exact.argumentsText, request: exact.request },
    };
  };
  return worker.compare(...(await Promise.all([read(a), read(b)])));
}
