import { type FSWatcher, unwatchFile, watch, watchFile } from "node:fs";
import { basename, dirname } from "node:path";

/** An editor's save, or a checkout, is a burst of changes. */
const SETTLE_MS = 80;
const POLL_MS = 1000;

/**
 * Calls `onChange` after any of the files has changed, and returns what stops it. It watches their folders, since many
 * editors save by replacing the file. The main file is polled too, which outlives the removal of its folder.
 */
export function watchFiles(mainFile: string, others: string[], onChange: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  const changed = () => {
    clearTimeout(timer);
    timer = setTimeout(onChange, SETTLE_MS);
  };
  const folders = new Map<string, Set<string>>();
  for (const path of [mainFile, ...others]) {
    folders.set(dirname(path), (folders.get(dirname(path)) ?? new Set<string>()).add(basename(path)));
  }
  const watchers: FSWatcher[] = [];
  for (const [folder, names] of folders) {
    try {
      watchers.push(watch(folder, (_, name) => (name === null || names.has(name)) && changed()).on("error", changed));
    } catch {
      // The folder of a missing file, or the system is out of watches. Saving the main file still reloads.
    }
  }
  watchFile(mainFile, { interval: POLL_MS }, changed);
  return () => {
    clearTimeout(timer);
    unwatchFile(mainFile, changed);
    for (const watcher of watchers) watcher.close();
  };
}
