// Files and folders from a drop or a picker.

import { messageOf, Problem } from "../../core/problem.ts";
import { type Dropped, isDataFile, isSkipped, mainFiles } from "../../core/wire/main-files.ts";
import { openFit } from "../../state/fit/request.ts";
import { openContent } from "../../state/sources/open.ts";
import { findSource } from "../../state/sources/sources.ts";
import { sourceWork } from "../../state/sources/stored.ts";
import { showDialog } from "../../state/view/layout.ts";
import { useSelection } from "../../state/view/selection.ts";
import { useChoice } from "./useChoice.ts";

const FILES_AT_ONCE = 50;

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    // The browser hands them over a hundred at a time.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children.filter(({ name }) => !isSkipped(name));
    children.push(...batch);
  }
}

async function addEntry(dropped: Dropped, entry: FileSystemEntry): Promise<void> {
  if (entry.isDirectory) {
    // In turn, since thousands of answers at once would stall the page.
    for (const child of await childrenOf(entry as FileSystemDirectoryEntry)) await addEntry(dropped, child);
    return;
  }
  // A broken link has no file. That matters only if something refers to it.
  const file = await new Promise<File | undefined>((resolve) =>
    (entry as FileSystemFileEntry).file(resolve, () => resolve(undefined)),
  );
  if (file) dropped.set(entry.fullPath.slice(1), file);
}

export function pickedFiles(files: Iterable<File>): Dropped {
  const entries = Array.from(files, (file) => [file.webkitRelativePath || file.name, file] as const);
  return new Map(entries.filter(([path]) => !path.split("/").slice(1).some(isSkipped)));
}

/** Call it during the `drop` event, after which the browser empties the list. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Dropped> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return pickedFiles(files);
  const dropped: Dropped = new Map();
  await Promise.all(entries.map((entry) => addEntry(dropped, entry)));
  return dropped;
}

/** Passing a file to a worker costs the page a little time, which thousands at once would make a stall. */
async function handToWorker(dropped: Dropped): Promise<void> {
  const files = [...dropped];
  for (let at = 0; at < files.length; at += FILES_AT_ONCE)
    await sourceWork.receive(files.slice(at, at + FILES_AT_ONCE));
}

/** Opens each file that no earlier one has referred to. One that fails does not stop the rest. */
export async function openEach(dropped: Dropped, paths: string[]): Promise<void> {
  await handToWorker(dropped);
  const used = new Set<string>();
  const problems: string[] = [];
  for (const path of paths) {
    if (used.has(path)) continue;
    try {
      const [content, read] = await sourceWork.droppedContent(path);
      for (const each of read) used.add(each);
      await openContent(content);
    } catch (error) {
      problems.push(messageOf(error).includes(path) ? messageOf(error) : `${path}: ${messageOf(error)}`);
    }
  }
  await sourceWork.release();
  if (problems.length > 0) throw new Problem(problems.slice(0, 5).join("\n"));
  showDialog(undefined);
}

/** A recording of an MCP server holds its tools, and so opens as a source. Other calls need one to be judged against. */
async function holdsOnlyCalls(name: string, file: Blob): Promise<boolean> {
  if (/\.har$/i.test(name)) return true;
  if (!/\.jsonl$/i.test(name)) return false;
  const { isRecording } = await import("../../core/evidence/recording-lines.ts");
  const start = await file.slice(0, 100_000).text();
  return isRecording(start) && !/jsonrpc|"toolList"/.test(start);
}

const isOverlay = async (name: string, file: Blob) =>
  isDataFile(name) && /^(\s*\{\s*"overlay"|["']?overlay["']?)\s*:\s*["']?\d/m.test(await file.slice(0, 2000).text());

/** Overlays, HAR files and recordings are for the source that is shown, or that comes with them. */
export async function openDropped(dropped: Dropped): Promise<void> {
  const [calls, overlays]: [File[], File[]] = [[], []];
  const sources = new Map(dropped);
  for (const [path, file] of dropped) {
    if (path.includes("/")) continue;
    const kind = (await holdsOnlyCalls(path, file)) ? calls : (await isOverlay(path, file)) ? overlays : undefined;
    if (kind?.push(new File([file], path))) sources.delete(path);
  }
  const [first] = [...overlays, ...calls];
  if (!first || sources.size > 0) await openSources(sources);
  if (!first) return;
  const shown = () => findSource(useSelection.getState().source)?.id ?? "";
  if (!shown()) throw new Problem(`Open the description or the server that ${first.name} is for, then drop it again.`);
  if (overlays.length > 0) await (await import("../../state/fit/overlay.ts")).openWithOverlays(shown(), overlays);
  if (calls.length > 0) openFit(shown(), calls);
}

/** Loose files all open. A folder opens its main description, and asks where that is not plain. */
async function openSources(dropped: Dropped): Promise<void> {
  const all = [...dropped.keys()];
  const mains = all.length > 1 ? await mainFiles(dropped) : all;
  if (all.length > 0 && !all.some((path) => path.includes("/")))
    return openEach(dropped, [...new Set([...mains, ...all])]);
  const paths = mains.length > 0 ? mains : all.filter(isDataFile).sort();
  if (paths.length === 0) throw new Problem("That folder holds no JSON or YAML file.");
  if (paths.length === 1) return openEach(dropped, paths);
  useChoice.setState({ choice: { dropped, paths } });
}
