import { createHash } from "node:crypto";
import { realpath, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { messageOf, Problem } from "../app/core/problem.ts";
import { emptyProject, formatProject, parseProject } from "../app/core/project/file.ts";
import type { Project } from "../app/core/project/model.ts";
import { PROJECT_FILE, type ProjectOnDisk } from "../app/core/project/report.ts";
import { withLock } from "./file-lock.ts";
import { readNamedFile } from "./open/read.ts";
import { removeDrafts, replaceFile } from "./replace-file.ts";

/** A folder stands for the project file in it. Only a project file is handed over, whatever the path names. */
export async function readProject(given: string): Promise<ProjectOnDisk> {
  const named = resolve(given);
  const path = (await stat(named).catch(() => undefined))?.isDirectory() ? resolve(named, PROJECT_FILE) : named;
  if (!/\.json$/i.test(path)) throw new Problem("The name of a project file ends in .json.");
  const place = { path, folder: dirname(path), cwd: process.cwd() };
  void removeDrafts(place.folder);
  const found = await stat(path).catch(() => undefined);
  if (!found) return { ...place, revision: "" };
  if (!found.isFile()) throw new Problem(`${path} is not a regular file.`);
  const text = new TextDecoder().decode(await readNamedFile(path));
  parseProject(text);
  return { ...place, text, revision: createHash("sha256").update(text).digest("base64url") };
}

/** Writes only over the revision that was read. Resolves to nothing when the file has changed since. */
export async function writeProject(given: string, text: string, revision: string): Promise<ProjectOnDisk | undefined> {
  parseProject(text);
  const { path } = await readProject(given);
  const write = async () => {
    if ((await readProject(path)).revision !== revision) return undefined;
    await replaceFile(path, text);
    return readProject(path);
  };
  return withLock(await realpath(path).catch(() => path), write).catch((error) => {
    throw error instanceof Problem
      ? error
      : new Problem(`${path} was not saved, and is as it was: ${messageOf(error)}`);
  });
}

const MOST_TRIES = 5;

/** Changes what the file holds at this moment. If another process writes in between, `change` is called again. */
export async function changeProjectFile<T>(given: string, change: (project: Project) => T | Promise<T>): Promise<T> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const { text, revision } = await readProject(given);
    const project = text === undefined ? emptyProject() : parseProject(text);
    const before = text ?? formatProject(project);
    const result = await change(project);
    const after = formatProject(project, text);
    if (after === before || (await writeProject(given, after, revision))) return result;
  }
  throw new Problem("The project file keeps changing, so nothing was saved. Try again.");
}
