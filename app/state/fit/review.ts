import { isRecording } from "../../core/evidence/recording-lines.ts";
import { Problem } from "../../core/problem.ts";
import type { EditRequest, EditResult } from "../../core/wire/fit.ts";
import type { FitJob, PageReply } from "../../workers/judge/fit.ts";
import { judgeOptions } from "../judge/options.ts";
import { Judge, SOURCE_JOB_MS } from "../judge/worker.ts";
import { proxyJson } from "../proxy/proxy.ts";
import { replyOf, startHistory, useHistory } from "../runs/history.ts";
import { marksOf, secretValues } from "../secrets.ts";
import { useDocuments } from "../sources/documents.ts";
import { findSource, type OpenSource } from "../sources/sources.ts";
import { recordingOf } from "../sweep/sweeps.ts";

export type Evidence = Pick<FitJob, "files" | "replies">;

async function historyOf(sourceId: string): Promise<PageReply[]> {
  await startHistory();
  const entries = useHistory.getState().entries.filter((entry) => entry.sourceId === sourceId);
  const replies = await Promise.all(entries.map(async (entry) => ({ entry, reply: await replyOf(entry) })));
  return replies.flatMap(({ entry, reply }) => (reply ? { target: { tool: entry.toolId }, ...reply } : []));
}

/** What the page knows of a source's replies already. Each recording is named for people. */
export async function storedEvidence(sourceId: string): Promise<{ recordings: File[]; history: PageReply[] }> {
  const text = useDocuments.getState().documents.get(sourceId)?.content.text;
  const isOwn = text && isRecording(await text.slice(0, 200).text());
  const [swept, history] = await Promise.all([recordingOf(sourceId), historyOf(sourceId)]);
  const recordings = [swept && new File([swept], "The last sweep"), isOwn && new File([text], "The recorded calls")];
  return { recordings: recordings.filter((file) => file instanceof File), history };
}

/** The file on the user's disk that changes go into, if there is one. */
export function writablePath(source: OpenSource | undefined): string | undefined {
  if (source?.link !== "open") return undefined;
  return source.origin.overlays?.at(-1) ?? (source.origin.kind === "file" ? source.origin.path : undefined);
}

/** One fit of one source, in a worker of its own. The caller closes it. */
export class Review {
  readonly #sourceId: string;
  readonly #source: OpenSource | undefined;
  readonly #judge = new Judge();
  readonly work = this.#judge.group("fit", SOURCE_JOB_MS);
  #proofs = 0;

  constructor(sourceId: string) {
    this.#sourceId = sourceId;
    this.#source = findSource(sourceId);
  }

  find(job: Evidence & Pick<FitJob, "content" | "nullableOptionals">) {
    return this.work.find({ ...job, options: judgeOptions(), secrets: secretValues(), marks: marksOf(this.#sourceId) });
  }

  /** Of several that wait, only the latest is worked out. */
  prove(ids: number[]) {
    const number = ++this.#proofs;
    return this.#judge.inTurn(() =>
      number === this.#proofs ? this.work.prove(ids) : Promise.reject(new Problem("Overtaken.")),
    );
  }

  /** Only the proxy knows a file's path in its repository, and its very bytes. */
  async diff(ids: number[]): Promise<string> {
    const { edits, diff } = await this.work.edits(ids);
    return writablePath(this.#source)
      ? this.#onDisk({ edits }).then(
          (result) => result.diff,
          () => diff,
        )
      : diff;
  }

  /** Gives the paths that were written. */
  async write(ids: number[]): Promise<string[]> {
    const { edits } = await this.work.edits(ids);
    return (await this.#onDisk({ edits, write: true })).written;
  }

  close(): void {
    this.#judge.stop("Cancelled.");
  }

  #onDisk(request: Omit<EditRequest, "revision">): Promise<EditResult> {
    return proxyJson(`/sources/${this.#sourceId}/edits`, { json: { ...request, revision: this.#source?.revision } });
  }
}
