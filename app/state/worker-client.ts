import { type Remote, wrap } from "comlink";
import { Problem } from "../core/problem.ts";
import { carryProblems } from "../workers/problems.ts";
import type { WorkerApi } from "../workers/serve.ts";

/** Work that takes longer is shown, with a way to stop it. */
const SLOW_MS = 1000;

export type Calls<Group> = {
  [Name in keyof Group]: Group[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** An object with a function for every name, each of which goes to `call`. */
export function callsThrough<Group>(call: (name: string, args: unknown[]) => Promise<unknown>): Calls<Group> {
  return new Proxy({} as Calls<Group>, {
    get:
      (_, name: string) =>
      (...args: unknown[]) =>
        call(name, args),
  });
}

export type WorkerFactories = Record<"documents" | "judge", () => Worker>;

let factories: WorkerFactories;

export function startWorkers(given: WorkerFactories): void {
  factories = given;
  carryProblems();
}

/** Makes a worker that calls `serveGroups`, and talks to it until it ends. */
export class WorkerClient {
  readonly #worker: Worker;
  readonly #remote: Remote<WorkerApi>;
  readonly #onSlow: ((change: 1 | -1) => void) | undefined;
  /** Comlink never settles a call to a worker that has ended. */
  readonly #waiting = new Set<(reason: Problem) => void>();
  #ended: Problem | undefined;

  constructor(kind: keyof WorkerFactories, onCrash: (reason: string) => void, onSlow?: (change: 1 | -1) => void) {
    this.#worker = factories[kind]();
    this.#remote = wrap(this.#worker);
    this.#onSlow = onSlow;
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
      this.#onSlow?.(1);
    }, SLOW_MS);
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      this.#remote
        .call(group, name, ...args)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    }).finally(() => {
      clearTimeout(timer);
      if (slow) this.#onSlow?.(-1);
    });
  }

  /** Fetches a group's code ahead of its first call, which is where a failure shows. */
  preload(group: string): void {
    this.#remote.preload(group).catch(() => {});
  }

  /** Every call that is under way fails with `message`. */
  end(message: string): void {
    this.#ended = new Problem(message);
    this.#worker.terminate();
    for (const reject of this.#waiting) reject(this.#ended);
  }
}
