/** Time that stands still while the user is being waited for, so that a slow answer is not taken for a hang. */
export class Clock {
  #waits = 0;
  #waitStart = 0;
  #waited = 0;

  now(): number {
    return (this.#waits > 0 ? this.#waitStart : performance.now()) - this.#waited;
  }

  async stopFor<T>(wait: () => Promise<T>): Promise<T> {
    if (this.#waits++ === 0) this.#waitStart = performance.now();
    try {
      return await wait();
    } finally {
      if (--this.#waits === 0) this.#waited += performance.now() - this.#waitStart;
    }
  }

  /** Calls `expire` once `ms` have passed on this clock. The function returned calls it off. */
  after(ms: number, expire: () => void): () => void {
    const end = this.now() + ms;
    const check = () => {
      const left = end - this.now();
      if (left <= 0) expire();
      else timer = setTimeout(check, Math.min(Math.max(left, 10), LONGEST_TIMER));
    };
    let timer = setTimeout(check, Math.min(ms, LONGEST_TIMER));
    return () => clearTimeout(timer);
  }
}

/** Node fires a longer timer at once. */
export const LONGEST_TIMER = 2 ** 31 - 1;

/** How much of a server's stderr is looked at. The rest is read all the same, or the server would block. */
export const STDERR_BYTES_PER_SECOND = 2 ** 20;

/** Tells whether `amount` more still fits in this second's allowance. */
export function allowance(perSecond: number): (amount: number) => boolean {
  let since = 0;
  let used = 0;
  return (amount) => {
    const now = Date.now();
    if (now - since >= 1000) [since, used] = [now, 0];
    used += amount;
    return used <= perSecond;
  };
}
