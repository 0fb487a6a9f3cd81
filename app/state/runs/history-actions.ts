// What the user can do with an entry of the history.
import { withoutMasks } from "../../core/form/masks.ts";
import type { Comparison } from "../../core/history/compare.ts";
import type { Entry } from "../../core/history/entry.ts";
import { Problem } from "../../core/problem.ts";
import { MASK } from "../../core/secrets/mask.ts";
import { useDocuments, workerGroup } from "../sources/documents.ts";
import { showPane } from "../view/layout.ts";
import { notify } from "../view/notices.ts";
import { navigate } from "../view/selection.ts";
import { prepareCall } from "./calls.ts";
import { replaceDraft } from "./drafts.ts";
import { argumentsOf, maskedArgumentsOf, replyOf, requestOf } from "./history.ts";
import { startRun } from "./lifecycle.ts";
import { showRun, toolKey, useRuns } from "./runs.ts";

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
  const [reply, argumentsText = "{}"] = await Promise.all([replyOf(entry), maskedArgumentsOf(entry)]);
  if (lastOpened !== entry) return;
  if (!reply) throw new Problem("This run's reply is not in the store. Its arguments can still be resent.");
  // The judge takes one id to mean the same bytes, and these may be masked.
  showRun({ id: `${id} past`, sourceId, toolId, startedAt, argumentsText, ...reply, past: end });
}

/** Puts a run's arguments into the form. Gives them back unless a secret is missing from them. */
export async function editRun(entry: Entry): Promise<string | undefined> {
  const text = await argumentsOf(entry);
  if (text === undefined) throw new Problem("This run's arguments are not in the store.");
  goTo(entry);
  replaceDraft(entry.sourceId, entry.toolId, withoutMasks(text));
  if (!text.includes(MASK)) return text;
  notify("Secrets are not kept. Enter them again, then press Run.");
  return undefined;
}

/** Sends only the request that the entry shows, though the server or the edited argv may have changed since. */
export async function resendRun(entry: Entry): Promise<void> {
  const { sourceId, toolId } = entry;
  const argumentsText = await editRun(entry);
  if (argumentsText === undefined) return;
  const request = requestOf(await prepareCall(sourceId, toolId, argumentsText));
  if (request === entry.request) await startRun({ sourceId, toolId, argumentsText });
  else notify("The address or the command is no longer the same. Check it under Request, then press Run.");
}

export async function compareEntries(a: Entry, b: Entry): Promise<Comparison> {
  const read = async (entry: Entry) => ({
    argumentsText: (await maskedArgumentsOf(entry)) ?? "",
    ...(await replyOf(entry)),
  });
  return worker.compare(...(await Promise.all([read(a), read(b)])));
}
