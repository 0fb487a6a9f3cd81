import { type Remote, wrap } from "comlink";
import { create } from "zustand";
import { Problem } from "../core/problem.ts";
import type { DocumentWorker } from "../workers/documents.ts";
import { carryProblems } from "../workers/problems.ts";

/** Work that takes longer is shown, with a way to stop it. */
const SLOW_MS = 1000;

export const useWorkerBusy = create<{ slowCalls: number }>(() => ({ slowCalls: 0 }));

const countSlow = (change: number) => useWorkerBusy.setState(({ slowCalls }) => ({ slowCalls: slowCalls + change }));

carryProblems();

/** One life of the document worker. */
export class WorkerLife {
  readonly #worker = new Worker(new URL("../workers/documents.ts", import.meta.url), { type: "module" });
  readonly #remote: Remote<DocumentWorker> = wrap(this.#worker);
  /** Comlink never settles a call to a worker that has ended. */
  readonly #waiting = new Set<(reason: Problem) => void>();
  #ended: Problem | undefined;

  constructor(onCrash: (reason: string) => void) {
    const crashed = (reason: string) => this.#ended ?? onCrash(reason);
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      crashed(event.message || "its code could not be loaded");
    });
    // A worker that dies sends no event, but its locks are released. Plain HTTP hosts have no locks.
    if (!isSecureContext) return;
    const lock = crypto.randomUUID();
    void this.#remote.holdLock(lock).then(() => navigator.locks.request(lock, () => crashed("it ended")));
  }

  call(group: string, name: string, args: unknown[]): Promise<unknown> {
    if (this.#ended) return Promise.reject(this.#ended);
    let slow = false;
    const timer = setTimeout(() => {
      slow = true;
      countSlow(1);
    }, SLOW_MS);
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      this.#remote
        .call(group, name, ...args)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    }).finally(() => {
      clearTimeout(timer);
      if (slow) countSlow(-1);
    });
  }

  /** Every call that is under way fails with `message`. */
  end(message: string): void {
    this.#ended = new Problem(message);
    this.#worker.terminate();
    for (const reject of this.#waiting) reject(this.#ended);
  }
}
