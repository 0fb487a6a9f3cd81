import { create } from "zustand";
import { Problem } from "../../core/problem.ts";
import { type Calls, callsThrough, WorkerClient } from "../worker-client.ts";

type Groups = {
  replies: typeof import("../../workers/judge/replies.ts");
  values: typeof import("../../workers/judge/values.ts");
  examples: typeof import("../../workers/judge/examples.ts");
  compare: typeof import("../../workers/judge/compare.ts");
  fit: typeof import("../../workers/judge/fit.ts");
  definitions: typeof import("../../workers/judge/definitions.ts");
};

/** A worker that may eval, started on first use and again after each time-out, crash or Cancel. */
export class Judge {
  /** The size of each reply that the present worker holds, by key, least recently used first. */
  readonly loaded = new Map<string, number>();
  readonly #onSlow: ((change: 1 | -1) => void) | undefined;
  #client: WorkerClient | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(onSlow?: (change: 1 | -1) => void) {
    this.#onSlow = onSlow;
  }

  start(): WorkerClient {
    this.#client ??= new WorkerClient(
      "judge",
      (reason) => this.stop(`The worker that checks stopped (${reason}).`),
      this.#onSlow,
    );
    return this.#client;
  }

  /** The call under way fails with `message`. */
  stop(message: string): void {
    this.#client?.end(message);
    this.#client = undefined;
    this.loaded.clear();
  }

  /** Jobs take turns, so that a time-out is blamed on the one that caused it and costs the others nothing. */
  inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {});
    return result;
  }

  group<Name extends keyof Groups>(group: Name, limitMs: number): Calls<Groups[Name]> {
    return callsThrough(async (name, args) => {
      const seconds = Math.round(limitMs / 1000);
      const message = `Checking was stopped after ${seconds} s. The schema may be too large, or a pattern in it may backtrack without end.`;
      const timer = setTimeout(() => this.stop(message), limitMs);
      try {
        return await this.start().call(group, name, args);
      } finally {
        clearTimeout(timer);
      }
    });
  }
}

/** Whether a verdict has been under way for long enough to offer Cancel. */
export const useJudgeBusy = create<{ slowCalls: number }>(() => ({ slowCalls: 0 }));

/** Judges replies, and holds them for the page to browse. */
export const replyJudge = new Judge((change) =>
  useJudgeBusy.setState(({ slowCalls }) => ({ slowCalls: slowCalls + change })),
);

/** Runs a job in a worker of its own, which ends with the job or when `signal` aborts. */
export async function withOwnJudge<T>(signal: AbortSignal, job: (judge: Judge) => Promise<T>): Promise<T> {
  if (signal.aborted) throw new Problem("Cancelled.");
  const judge = new Judge();
  const cancel = () => judge.stop("Cancelled.");
  signal.addEventListener("abort", cancel);
  try {
    return await job(judge);
  } finally {
    signal.removeEventListener("abort", cancel);
    cancel();
  }
}

/** How long a job on a whole source may take. The largest public descriptions need a few seconds. */
export const SOURCE_JOB_MS = 120_000;
