import type { ProxyEvent } from "../../app/core/wire/protocol.ts";

/** How much is kept for a page that reconnects. The oldest events go first. */
const KEPT = { events: 5_000, characters: 16 * 1024 * 1024 };

type Entry = { number: number; data: string };

/** The one stream from the proxy to its pages. Each page reads at its own pace, so a slow one holds no memory. */
export class EventBus {
  readonly #kept = new Map<number, string>();
  readonly #waiting = new Set<() => void>();
  #characters = 0;
  #first = 1;
  #next = 1;

  /** The number of the newest event. */
  get latest(): number {
    return this.#next - 1;
  }

  emit(event: ProxyEvent): void {
    const data = JSON.stringify(event);
    this.#kept.set(this.#next++, data);
    this.#characters += data.length;
    while (this.#kept.size > KEPT.events || (this.#characters > KEPT.characters && this.#kept.size > 1)) {
      this.#characters -= this.#kept.get(this.#first)?.length ?? 0;
      this.#kept.delete(this.#first++);
    }
    for (const wake of this.#waiting) wake();
  }

  /** Yields the kept events after `number`, then new ones as they come, until `signal` aborts. */
  async *after(number: number, signal: AbortSignal): AsyncGenerator<Entry[]> {
    let seen = number;
    while (!signal.aborted) {
      const entries: Entry[] = [];
      for (let at = Math.max(seen + 1, this.#first); at < this.#next; at++) {
        entries.push({ number: at, data: this.#kept.get(at) ?? "" });
      }
      seen = this.latest;
      if (entries.length > 0) yield entries;
      else await this.#change(signal);
    }
  }

  #change(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        this.#waiting.delete(wake);
        signal.removeEventListener("abort", wake);
        resolve();
      };
      this.#waiting.add(wake);
      signal.addEventListener("abort", wake);
    });
  }
}
