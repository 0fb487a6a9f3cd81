import { randomUUID } from "node:crypto";
import { open, readdir, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";

type Options = {
  /** Unset, a file keeps the permissions that it has. */
  mode?: number;
  /** `false` does not wait for the disk, for files that can be made again. */
  flush?: boolean;
};

/**
 * Writes a file whole or not at all, through a link if it is one. The package write-file-atomic takes a short write
 * for a whole one, so on a full disk it puts half a file in the old one's place.
 */
export async function replaceFile(path: string, data: string | Uint8Array, options: Options = {}): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  const mode = options.mode ?? old?.mode;
  const draft = join(dirname(target), `.outshape-${process.pid}-${randomUUID()}.tmp`);
  const file = await open(draft, "wx", mode);
  try {
    try {
      await file.writeFile(data);
      // Only root may give a file away, and some file systems have neither owners nor permissions.
      if (old) await file.chown(old.uid, old.gid).catch(() => {});
      if (mode !== undefined) await file.chmod(mode).catch(() => {});
      if (options.flush !== false) await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/** The second form is that of the drafts of records in version 0.1.0. */
const DRAFT = /^(?:\.outshape-(\d+)-|[\da-f]{64}\.)[\da-f-]{36}\.tmp$/;
const LONGEST_WRITE_MS = 60_000;

/** Removes the drafts that a killed process left in a folder. It never rejects. */
export async function removeDrafts(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const [isDraft, writer] = DRAFT.exec(name) ?? [];
    const found = isDraft && (await stat(join(folder, name)).catch(() => undefined));
    if (!found) continue;
    const isLeft = Date.now() - found.mtimeMs > LONGEST_WRITE_MS || (writer && !isRunning(Number(writer)));
    if (isLeft) await rm(join(folder, name)).catch(() => {});
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
