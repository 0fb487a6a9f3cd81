import { mkdir, rmdir, stat } from "node:fs/promises";
import { setTimeout as pause } from "node:timers/promises";

/** A save takes milliseconds, so a lock of this age was left by a process that was killed. */
const STALE_MS = 10_000;

/** Keeps other processes that take the same lock out while `work` runs. Making a folder is atomic everywhere. */
export async function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const lock = `${path}.lock`;
  while (!(await take(lock))) {
    if (await isStale(lock)) await removeStale(lock);
    await pause(10);
  }
  try {
    return await work();
  } finally {
    await rmdir(lock).catch(() => {});
  }
}

const take = (lock: string): Promise<boolean> =>
  mkdir(lock).then(
    () => true,
    (error: NodeJS.ErrnoException) => (error.code === "EEXIST" ? false : Promise.reject(error)),
  );

const isStale = (lock: string): Promise<boolean> =>
  stat(lock).then(
    ({ mtimeMs }) => Math.abs(Date.now() - mtimeMs) > STALE_MS,
    () => false,
  );

/** Under a lock of its own, or the slower of two who found it stale would remove the one that the other has taken. */
const removeStale = (lock: string): Promise<void> =>
  withLock(lock, async () => {
    if (await isStale(lock)) await rmdir(lock);
  });
