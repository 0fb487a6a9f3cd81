import { type FSWatcher, type Stats, watch } from "node:fs";
import { basename, dirname } from "node:path";
import { statsOf } from "./read.ts";

/** An editor's save, or a checkout, is a burst of changes. */
const SETTLE_MS = 80;
const POLL_MS = 500;
/** Thousands of files are polled less often, so that it takes no more than this part of the time. */
const POLL_SHARE = 0.02;
/** A file system's clock lags behind `Date.now()`. */
const CLOCK_LAG_MS = 20;

const stampOf = (stats?: Stats): string => (stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "missing");

/**
 * Follows files, present or not yet made. Polling finds every change: in a folder that comes later, behind a link, on a
 * network drive, or in a file that never stops growing. The system's events only make it look sooner.
 */
export class FileWatch {
  readonly #onChange: () => Promise<unknown>;
  #stamps = new Map<string, string>();
  #watchers: FSWatcher[] = [];
  #settling: NodeJS.Timeout | undefined;
  #polling: NodeJS.Timeout | undefined;
  #isReading = false;

  /** `onChange` is not called again before its promise settles, so a slow read is never overtaken. */
  constructor(onChange: () => Promise<unknown>) {
    this.#onChange = onChange;
  }

  /** Replaces the files. Reading them began at `readAt`, so a change since then counts. */
  follow(paths: string[], readAt: number): void {
    const firstStamp = (path: string) => {
      const stats = statsOf(path);
      return stats && stats.ctimeMs > readAt - CLOCK_LAG_MS ? "unread" : stampOf(stats);
    };
    const stamps = new Map(paths.map((path) => [path, this.#stamps.get(path) ?? firstStamp(path)]));
    this.stop();
    this.#stamps = stamps;
    this.#watchFolders(paths);
    this.#pollAfter(POLL_MS);
  }

  stop(): void {
    clearTimeout(this.#settling);
    clearTimeout(this.#polling);
    for (const watcher of this.#watchers.splice(0)) watcher.close();
    this.#stamps = new Map();
  }

  /** Folders, since many editors save by replacing the file. */
  #watchFolders(paths: string[]): void {
    const names = new Set(paths.map((path) => basename(path)));
    const lookSoon = () => {
      clearTimeout(this.#settling);
      this.#settling = setTimeout(() => this.#look(), SETTLE_MS);
    };
    for (const folder of new Set(paths.map(dirname))) {
      try {
        this.#watchers.push(watch(folder, (_, name) => name && names.has(name) && lookSoon()).on("error", lookSoon));
      } catch {
        // The folder is missing, or the system is out of watches.
      }
    }
  }

  #pollAfter(ms: number): void {
    clearTimeout(this.#polling);
    if (this.#stamps.size > 0) this.#polling = setTimeout(() => this.#look(), ms);
  }

  async #look(): Promise<void> {
    if (this.#isReading) return;
    const start = performance.now();
    let hasChanged = false;
    for (const [path, before] of this.#stamps) {
      const stamp = stampOf(statsOf(path));
      hasChanged ||= stamp !== before;
      this.#stamps.set(path, stamp);
    }
    const pause = Math.max(POLL_MS, (performance.now() - start) / POLL_SHARE);
    this.#isReading = true;
    // Its owner says why a read failed.
    if (hasChanged) await this.#onChange().catch(() => {});
    this.#isReading = false;
    this.#pollAfter(pause);
  }
}
