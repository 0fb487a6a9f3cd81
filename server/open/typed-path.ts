// Only the disk can tell `My Specs/api` from a command with an argument.
import { accessSync, constants, openAsBlob, type Stats } from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { splitWords } from "../../app/core/call/words.ts";
import { Problem } from "../../app/core/problem.ts";
import { isDataFile, isSkipped, mainFiles } from "../../app/core/wire/main-files.ts";
import { type OnDisk, unquoted } from "../../app/core/wire/on-disk.ts";
import { fullPath } from "../runners/home.ts";
import { readFailure, statsOf } from "./read.ts";

const DOCUMENT = /\.(jsonl?|ya?ml|har)$/i;
const PROGRAM = /\.([cm]?[jt]s|py|sh|rb|exe|cmd|bat)$/i;
/** A home folder may be typed, and is not searched to its end. */
const MOST_ENTRIES = 20_000;

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A path as a file manager copies it, as a browser does, and as a terminal escapes it. */
function readingsOf(text: string): string[] {
  const plain = unquoted(text);
  if (/^file:/i.test(plain)) return [attempt(() => fileURLToPath(plain)) ?? plain];
  const words = attempt(() => splitWords(text));
  return [plain, ...(words?.length === 1 ? words : [])];
}

function kindOf(path: string, stats: Stats): OnDisk["kind"] {
  if (stats.isDirectory()) return "folder";
  // Every file of a Windows drive may count as executable.
  if (DOCUMENT.test(path)) return "file";
  const isExecutable = process.platform !== "win32" && attempt(() => accessSync(path, constants.X_OK) ?? true);
  return isExecutable || PROGRAM.test(path) ? "program" : "file";
}

export function lookAt(text: string): OnDisk {
  const paths = readingsOf(text).map(fullPath);
  // On Windows, even looking at a path on another machine sends it the user's credentials.
  const local = paths.filter((path) => !path.startsWith("\\\\"));
  for (const path of local) {
    const stats = statsOf(path);
    if (stats) return { kind: kindOf(path, stats), path };
  }
  // A file that is not there yet, in a folder that is. No command line has such a folder.
  const inFolder = local.find((path) => DOCUMENT.test(path) && /\s.*[\\/]/.test(text) && statsOf(dirname(path)));
  return inFolder ? { kind: "file", path: inFolder } : { kind: "nothing", path: paths[0] ?? text };
}

/** The descriptions nearest to the top of a folder. Without any, the JSON and YAML files that stand there. */
export async function descriptionsIn(top: string): Promise<string[]> {
  let others: string[] = [];
  let seen = 0;
  for (let folders = [top]; folders.length > 0 && seen < MOST_ENTRIES; ) {
    const files = new Map<string, Blob>();
    const below: string[] = [];
    for (const folder of folders) {
      if (seen >= MOST_ENTRIES) break;
      const entries = await readdir(folder, { withFileTypes: true }).catch((error) => {
        if (folder === top) throw readFailure(top, error);
        return [];
      });
      seen += entries.length + 1;
      for (const entry of entries.filter(({ name }) => !isSkipped(name))) {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) below.push(path);
        else if (isDataFile(path) && statsOf(path)?.isFile()) files.set(path, await openAsBlob(path));
      }
    }
    const found = await mainFiles(files);
    if (found.length > 0) return found;
    if (others.length === 0) others = [...files.keys()].sort();
    folders = below;
  }
  if (others.length === 0) throw new Problem(`${top} holds no JSON or YAML file.`);
  return others;
}
