// How fast a sweep sends: a few calls at once, a rate, and a pause for as long as a busy server asks.
import { setTimeout as sleep } from "node:timers/promises";
import { headerOf } from "../../app/core/verdict/head.ts";
import type { HttpRefusal, ReplyHead } from "../../app/core/verdict/model.ts";

function answerOf(head: ReplyHead): Partial<HttpRefusal> {
  if (head.kind === "http") return { status: head.status, retryAfter: headerOf(head, "retry-after")?.trim() };
  return (head.kind === "failed" && head.refusal) || {};
}

export const isDenied = (head: ReplyHead): boolean => [401, 403, 407].includes(answerOf(head).status ?? 0);

/** How long a busy server wants to be left alone, or nothing if it is not busy. `attempt` counts from 0. */
export function waitAskedBy(head: ReplyHead, attempt: number): number | undefined {
  const { status, retryAfter: asked } = answerOf(head);
  if (status !== 429 && !(asked && (status === 503 || status === 403))) return undefined;
  const wait = /^[\d.]+$/.test(asked ?? "") ? Number(asked) * 1000 : Date.parse(asked ?? "") - Date.now();
  return Number.isNaN(wait) ? 1000 * 2 ** attempt : Math.max(wait, 100);
}

export class Pace {
  readonly #waiting: (() => void)[] = [];
  #free: number;
  #gapMs: number;
  #nextAt = 0;

  constructor(atOnce: number, perSecond = Infinity) {
    this.#free = atOnce;
    this.#gapMs = 1000 / perSecond;
  }

  /** Holds back every call. The sweep also goes slower from then on. */
  pause(milliseconds: number): void {
    const now = performance.now();
    if (this.#nextAt <= now + this.#gapMs)
      this.#gapMs = Math.max(this.#gapMs, Math.min(Math.max(this.#gapMs * 1.5, 20), 1000));
    this.#nextAt = Math.max(this.#nextAt, now + milliseconds);
  }

  /** Runs `work` in its turn, or not at all once `signal` is aborted. */
  async inTurn<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T | undefined> {
    if (this.#free > 0) this.#free -= 1;
    else await new Promise<void>((go) => this.#waiting.push(go));
    try {
      while (this.#nextAt > performance.now() && !signal.aborted)
        await sleep(this.#nextAt - performance.now(), undefined, { signal }).catch(() => {});
      this.#nextAt = performance.now() + this.#gapMs;
      return signal.aborted ? undefined : await work();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free += 1;
    }
  }
}
