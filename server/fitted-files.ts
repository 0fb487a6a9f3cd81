// Fitted texts and the user's disk.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { asWritten, type ChangedFile } from "../app/core/fit/changed-file.ts";
import { unifiedDiff } from "../app/core/fit/text/unified-diff.ts";
import { messageOf, Problem } from "../app/core/problem.ts";
import { readFailure } from "./open/read.ts";
import { replaceFile } from "./replace-file.ts";

const pathOf = ({ address }: Pick<ChangedFile, "address">): string | undefined =>
  address?.startsWith("file:") ? fileURLToPath(address) : undefined;

/** As `git apply` wants it: from the root of the file's repository. Outside one, from `folder`. */
function patchPathOf(path: string, folder: string): string {
  let root = dirname(path);
  while (!existsSync(join(root, ".git")) && dirname(root) !== root) root = dirname(root);
  const fromFolder = relative(folder, path);
  const outside = fromFolder.startsWith(`..${sep}`) ? relative(dirname(path), path) : fromFolder;
  return (existsSync(join(root, ".git")) ? relative(root, path) : outside).split(sep).join("/");
}

/** The change to the very bytes that are on the disk now. */
export async function onDisk(file: ChangedFile): Promise<ChangedFile> {
  const path = pathOf(file);
  if (path === undefined) return file;
  const bytes = await readFile(path).catch((error: unknown) => Promise.reject(readFailure(path, error)));
  const text = bytes.toString();
  if (!Buffer.from(text).equals(bytes))
    throw new Problem(
      `${path} is not UTF-8, so editing it would change other characters. Save it as UTF-8, or write an overlay.`,
    );
  const changed = asWritten(file, text);
  if (!changed) throw new Problem(`${path} no longer holds the text that was fitted. Fit it again.`);
  return changed;
}

export async function diffOf(files: ChangedFile[], folder: string): Promise<string> {
  const diffs = (await Promise.all(files.map(onDisk))).map((file) => {
    const path = pathOf(file);
    return unifiedDiff(path === undefined ? file.name : patchPathOf(path, folder), file.before, file.splices);
  });
  return diffs.join("");
}

export async function writeText(path: string, text: string): Promise<void> {
  await replaceFile(path, text).catch((error: unknown) => {
    throw new Problem(`Could not write ${path}: ${messageOf(error).replace(/^\w+: |, \w+ '.*/g, "")}.`);
  });
}

/** All files or none: if one cannot be written, those before it get their old text back. Gives their paths. */
export async function writeInPlace(files: ChangedFile[]): Promise<string[]> {
  const absent = files.find((file) => pathOf(file) === undefined);
  if (absent)
    throw new Problem(
      `What was read from ${absent.name} is in no file that could be edited. Write a copy or an overlay instead.`,
    );
  const done: [path: string, before: string][] = [];
  try {
    for (const file of await Promise.all(files.map(onDisk))) {
      const path = pathOf(file) as string;
      await writeText(path, file.text);
      done.push([path, file.before]);
    }
  } catch (error) {
    for (const [path, before] of done) await writeText(path, before);
    throw error;
  }
  return done.map(([path]) => path);
}
