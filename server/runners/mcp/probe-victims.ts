// The addresses at which `server/discover` seems to have broken a server. Each command is a new process, so they are
// kept on disk: as empty files, named by a digest, since an address may hold a key.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { userFolders } from "../../user-folders.ts";

function fileFor(address: string): string {
  const { origin, pathname } = new URL(address);
  const digest = createHash("sha256").update(origin + pathname.replace(/\/$/, ""));
  return join(userFolders.cache, "no-probe", digest.digest("hex"));
}

export const brokeOnProbe = (address: string): boolean => existsSync(fileFor(address));

/** A cache that cannot be written must not hide the failure that is being reported. */
export async function noteProbe(address: string, broke: boolean): Promise<void> {
  const file = fileFor(address);
  const noting = broke
    ? mkdir(dirname(file), { recursive: true }).then(() => writeFile(file, ""))
    : rm(file, { force: true });
  await noting.catch(() => {});
}
