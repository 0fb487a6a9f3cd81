import { randomUUID } from "node:crypto";
import { open, realpath, rename, rm, stat } from "node:fs/promises";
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
  const draft = join(dirname(target), `.${randomUUID()}.tmp`);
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
