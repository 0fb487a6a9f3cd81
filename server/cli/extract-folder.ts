// Keeps a folder in step with extracted files. A list in the folder says which of its files are Outshape's to change.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { ExtractedFile } from "../../app/core/export/extract.ts";
import { stringifyJson, tryParseJson } from "../../app/core/json/text.ts";
import { asObject } from "../../app/core/json/value.ts";
import { Problem } from "../../app/core/problem.ts";
import { listOf } from "../../app/core/text/phrases.ts";
import { replaceFile } from "../replace-file.ts";

/** Not `.json`, so that a program that loads every schema in the folder passes over it. */
const LIST = ".outshape-extract";
const VERSION = 1;

/** `edited` was written by extract and changed since. `foreign` is in the way, and was not written by it. */
type State = "current" | "missing" | "stale" | "edited" | "foreign";

export type Plan = {
  files: (ExtractedFile & { state: State; hash: string })[];
  /** Written earlier and no longer wanted. An edited one is left alone. */
  leftOver: { name: string; edited: boolean }[];
  written: Map<string, string>;
};

/** Git on Windows may have changed the line ends. */
const hashOf = (text: string) => createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex").slice(0, 32);

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
    throw error;
  }
}

export function planFolder(folder: string, wanted: ExtractedFile[], onFile: (name: string) => void): Plan {
  const entries = new Map(entriesOf(folder).map((entry) => [entry.name, entry]));
  // Only a regular file can be ours: writing through a link would change a file elsewhere.
  const textOf = (name: string) => (entries.get(name)?.isFile() ? readFileSync(join(folder, name), "utf8") : undefined);
  const hashOnDisk = (name: string) => (entries.get(name)?.isFile() ? hashOf(textOf(name) ?? "") : undefined);
  const list = asObject(tryParseJson(textOf(LIST) ?? ""));
  if (entries.has(LIST) && list.version !== VERSION) {
    throw new Problem(`${join(folder, LIST)} is damaged, or comes from a newer Outshape. Nothing was changed.`);
  }
  const written = new Map(Object.entries(asObject(list.files)).map(([name, hash]) => [name, String(hash)]));
  const names = new Set(wanted.map(({ name }) => name));
  const leftOver = [...written]
    .filter(([name]) => !names.has(name) && entries.get(name)?.isFile())
    .map(([name, hash]) => ({ name, edited: hashOnDisk(name) !== hash }));
  const leaving = new Set(leftOver.filter(({ edited }) => !edited).map(({ name }) => name));
  // On macOS and Windows, `pet.json` is in the way of `Pet.json`.
  const staying = new Set([...entries.keys()].filter((name) => !leaving.has(name)).map((name) => name.toLowerCase()));

  const files = wanted.map((file) => {
    onFile(file.name);
    const [hash, found] = [hashOf(file.text()), hashOnDisk(file.name)];
    const ours = found !== undefined && written.has(file.name);
    const absent = staying.has(file.name.toLowerCase()) ? "foreign" : "missing";
    const state: State =
      found === hash ? "current" : !ours ? absent : found === written.get(file.name) ? "stale" : "edited";
    return { ...file, hash, state };
  });
  return { files, leftOver, written };
}

export async function applyPlan(
  folder: string,
  { files, leftOver, written }: Plan,
  onFile: (name: string) => void,
): Promise<void> {
  const foreign = files.filter(({ state }) => state === "foreign").map(({ name }) => name);
  if (foreign.length > 0) {
    throw new Problem(
      `Nothing was written: ${folder} already has ${listOf(foreign, "and")}, which extract did not write. Move ${foreign.length > 1 ? "them" : "it"}, or choose another folder.`,
    );
  }
  // A file that happens to be right, but was not written here, stays the user's.
  const ours = files.filter(({ name, state }) => state !== "current" || written.has(name));
  const list = new Map(ours.map(({ name, hash }) => [name, hash]));
  const saveList = (all: Map<string, string>) =>
    replaceFile(join(folder, LIST), `${stringifyJson({ version: VERSION, files: Object.fromEntries(all) }, 2)}\n`);
  const changed = files.filter(({ state }) => state !== "current");
  if (changed.length === 0 && stringifyJson([...list].sort()) === stringifyJson([...written].sort())) return;

  mkdirSync(folder, { recursive: true });
  // Listed before they are written, so that a run that is cut short can be run again.
  await saveList(new Map([...list, ...written]));
  for (const { name, edited } of leftOver) if (!edited) rmSync(join(folder, name));
  for (const { name, text } of changed) {
    onFile(name);
    await replaceFile(join(folder, name), text(), { flush: false });
  }
  await saveList(list);
}
