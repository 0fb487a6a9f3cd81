// Shows the user what is masked in a call, and takes their word on it.
import type { CallSettings, Pair } from "../core/call/model.ts";
import type { Entry } from "../core/history/entry.ts";
import { enteredFor } from "../core/history/sent.ts";
import type { Tool } from "../core/model.ts";
import type { Marks } from "../core/secrets/classify.ts";
import { headerSecrets } from "../core/secrets/headers.ts";
import type { ListedField } from "../core/secrets/listing.ts";
import type { FieldGroup } from "../workers/documents/secret-fields.ts";
import { maskRunsAgain } from "./remask.ts";
import { setDraft, useDrafts } from "./runs/drafts.ts";
import { entryById, startHistory, useHistory } from "./runs/history.ts";
import { setMark } from "./runs/marks.ts";
import { toolKey, useRuns } from "./runs/runs.ts";
import { enterFor, settingsFor } from "./runs/settings.ts";
import { forgetSecrets, marksOf, useSecrets } from "./secrets.ts";
import { workerGroup } from "./sources/documents.ts";
import { collection } from "./store/store.ts";

const worker = workerGroup<typeof import("../workers/documents/secret-fields.ts")>("secret-fields");
const storedEntries = collection<Entry>("runs", 2);

export function fieldGroupsOf(sourceId: string, tool: Tool, argumentsText: string): Promise<FieldGroup[]> {
  const settings = settingsFor(sourceId, tool.id);
  const run = useRuns.getState().shown[toolKey(sourceId, tool.id)];
  const reply = run && { head: run.head, body: run.body };
  const { mediaType } = settings;
  const call = { sourceId, toolId: tool.id, argumentsText, mediaType, headers: headersFor(tool, settings), reply };
  return worker.fieldGroups(call, marksOf(sourceId));
}

/** Until a server is named, no header is entered. */
function headersFor(tool: Tool, settings: CallSettings): Pair[] {
  try {
    return enteredFor(tool, settings).bound.headers ?? [];
  } catch {
    return [];
  }
}

let rewriting: Promise<unknown> = Promise.resolve();

/** With no `mark`, the rules decide again. What the source has in the store follows: a new secret leaves it. */
export function markField(sourceId: string, { name, hidden }: ListedField, mark?: Marks[string]): Promise<unknown> {
  setMark(sourceId, name, mark);
  if (mark === "plain")
    forgetSecrets([
      ...hidden,
      ...headerSecrets(
        hidden.map((value) => [name, value]),
        { [name]: "secret" },
      ),
    ]);
  for (const [key, text] of Object.entries(useDrafts.getState().texts)) {
    if (key.startsWith(`${sourceId} `)) setDraft(sourceId, key.slice(sourceId.length + 1), text);
  }
  for (const binding of Object.keys(useSecrets.getState().bound)) enterFor(binding, (bound) => bound);
  if (mark === "plain") return rewriting;
  const done = rewriting.then(() => maskRunsOf(sourceId));
  rewriting = done.catch(() => {});
  return done;
}

async function maskRunsOf(sourceId: string): Promise<void> {
  await startHistory();
  const ended = useHistory.getState().entries.filter((entry) => entry.sourceId === sourceId && entry.end);
  await maskRunsAgain(ended, async (entry) => {
    const listed = entryById(entry.id);
    if (!listed || JSON.stringify(listed) === JSON.stringify(entry)) return;
    useHistory.setState(({ entries }) => ({ entries: entries.map((each) => (each === listed ? entry : each)) }));
    await storedEntries.put(entry.id, entry);
  });
}
