import { create } from "zustand";
import { messageOf } from "../../core/problem.ts";
import type { SourceContent } from "../../core/wire/content.ts";
import type { SourceOutline } from "../../workers/documents/open.ts";
import { notify } from "../view/notices.ts";
import { type Calls, callsThrough, WorkerClient } from "../worker-client.ts";

export type OpenDocument = {
  /** Kept outside the worker, so that a new one can read it again. */
  content: SourceContent;
  outline: SourceOutline;
  /** Changes whenever the worker reads the source anew, so whatever was derived from it must be asked for again. */
  revision: number;
};

export const useDocuments = create<{ documents: ReadonlyMap<string, OpenDocument> }>(() => ({ documents: new Map() }));

export const useDocument = (id: string | undefined): OpenDocument | undefined =>
  useDocuments(({ documents }) => (id === undefined ? undefined : documents.get(id)));

/** A worker that keeps crashing is restarted only when the user asks. */
const MOST_CRASHES = 3;
const CRASH_WINDOW_MS = 10_000;

/** How many calls have been under way for long enough that the page should say so. */
export const useWorkerBusy = create<{ slowCalls: number }>(() => ({ slowCalls: 0 }));

const startWorker = () =>
  new WorkerClient("documents", onCrash, (change) =>
    useWorkerBusy.setState(({ slowCalls }) => ({ slowCalls: slowCalls + change })),
  );

let client: WorkerClient;
let restored: Promise<unknown> = Promise.resolve();
let revisions = 0;
let crashTimes: number[] = [];

export function startDocuments(): void {
  client = startWorker();
}

/** The functions that `app/workers/documents/NAME.ts` exports, called in the worker. */
export function workerGroup<Group>(group: string): Calls<Group> {
  return callsThrough(async (name, args) => {
    await restored;
    return client.call(group, name, args);
  });
}

export const preloadGroup = (group: string): void => client.preload(group);

export const openGroup = workerGroup<typeof import("../../workers/documents/open.ts")>("open");

/** Reads a source into the worker, or reads it again. On a `Problem`, what was open under that id stays. */
export async function openDocument(id: string, content: SourceContent): Promise<SourceOutline> {
  const outline = await openGroup.open(id, content);
  change((documents) => documents.set(id, { content, outline, revision: ++revisions }));
  return outline;
}

export function closeDocument(id: string): void {
  change((documents) => documents.delete(id));
  // A worker that has ended holds nothing to close.
  openGroup.close(id).catch(() => {});
}

/** The only way to stop a worker in mid-task is to replace it. */
export function cancelDocumentWork(): void {
  restart("Cancelled.", false);
}

function change(edit: (documents: Map<string, OpenDocument>) => void): void {
  const documents = new Map(useDocuments.getState().documents);
  edit(documents);
  useDocuments.setState({ documents });
}

function onCrash(reason: string): void {
  const message = `The worker that holds the sources stopped (${reason}).`;
  crashTimes = [...crashTimes.filter((time) => Date.now() - time < CRASH_WINDOW_MS), Date.now()];
  if (crashTimes.length >= MOST_CRASHES) {
    client.end(message);
    notify(message, "danger", { label: "Restart it", run: () => restart(message, true) });
  } else {
    restart(message, true);
    notify(`${message} It was restarted, and nothing was lost.`, "warning");
  }
}

/** After Cancel the views are not refreshed, since they would at once ask again for the work that was stopped. */
function restart(message: string, refresh: boolean): void {
  client.end(message);
  const next = startWorker();
  client = next;
  const reopened = [...useDocuments.getState().documents].map(([id, { content }]) =>
    next.call("open", "open", [id, content]).catch((error) => {
      if (client === next) notify(`${content.name} could not be read again: ${messageOf(error)}`, "danger");
    }),
  );
  restored = Promise.all(reopened);
  if (!refresh) return;
  change((documents) => {
    for (const [id, document] of documents) documents.set(id, { ...document, revision: ++revisions });
  });
}
