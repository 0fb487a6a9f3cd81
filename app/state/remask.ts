// Masks what is stored again, when the rules have changed: by an upgrade, or by the user's mark.
import type { Entry } from "../core/history/entry.ts";
import { marksOf, rememberSecrets } from "./secrets.ts";
import { workerGroup } from "./sources/documents.ts";
import { blobCollection } from "./store/store.ts";

const worker = workerGroup<typeof import("../workers/documents/remask.ts")>("remask");
const texts = blobCollection("run-arguments");
const replies = blobCollection("replies");
const MOST_REMEMBERED = 1000;

/** `put` stores each entry, after its arguments and its reply. */
export async function maskRunsAgain(entries: Entry[], put: (entry: Entry) => Promise<unknown>): Promise<void> {
  for (const entry of entries.toSorted((a, b) => a.startedAt - b.startedAt)) {
    const { id, sourceId } = entry;
    const [longArguments, reply] = await Promise.all([
      entry.argumentsCut ? texts.get(id) : undefined,
      entry.end?.bodyStart ? replies.get(id) : undefined,
    ]);
    const run = await worker
      .maskAgain({ entry, longArguments, reply }, marksOf(sourceId))
      // A reply that is damaged does not cost the run its entry.
      .catch(() => worker.maskAgain({ entry, longArguments }, marksOf(sourceId)));
    if (run.longArguments) void texts.put(id, run.longArguments);
    if (run.reply) void replies.put(id, run.reply);
    await put(run.entry);
  }
  rememberSecrets((await worker.finish()).slice(-MOST_REMEMBERED));
}
