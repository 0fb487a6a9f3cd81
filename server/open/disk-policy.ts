// Which files a description may read. It is untrusted, and what it reads may end up in an export.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { Problem } from "../../app/core/problem.ts";
import { checkSize } from "../../app/core/wire/size.ts";
import { readFailure } from "./read.ts";

/** The git repository that holds `folder`, or else its parent. */
function defaultRoot(folder: string): string {
  for (let at = folder; ; at = dirname(at)) {
    if (existsSync(join(at, ".git"))) return at;
    if (at === dirname(at)) return dirname(folder);
  }
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** With links resolved. A path that does not resolve, such as a pipe's, stands as it is. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** Reads `file:` addresses for the description at `mainFile`. Synchronous calls are faster on thousands of files. */
export function diskReader(mainFile: string, chosenRoot?: string): (address: string) => string {
  const folder = dirname(realPath(mainFile));
  const root = chosenRoot === undefined ? defaultRoot(folder) : realPath(chosenRoot);

  function checkPlace(path: string, name: string): void {
    if (!isInside(root, path)) {
      throw new Problem(`${name} is outside ${root}, the folder that this description may read. --root names another.`);
    }
    // A hidden folder around the description itself was the user's choice, so only the way from there counts.
    const parts = relative(folder, path).split(sep);
    if (parts.some((part) => part !== ".." && part.startsWith("."))) {
      throw new Problem(`${name} is hidden, and a description may not read hidden files.`);
    }
  }

  return (address) => {
    // On Windows, even looking at a path on another machine sends it the user's credentials.
    const { host } = new URL(address);
    if (host && !root.toLowerCase().startsWith(`\\\\${host}\\`)) throw new Problem(`${address} is on another machine.`);
    let name = address;
    try {
      const asked = fileURLToPath(address);
      name = relative(folder, asked) || ".";
      const path = realPath(asked);
      checkPlace(path, name);
      const stats = statSync(path);
      if (!stats.isFile()) throw new Problem(`${name} is not a regular file.`);
      checkSize(name, stats.size);
      return new TextDecoder().decode(readFileSync(path));
    } catch (error) {
      throw readFailure(name, error);
    }
  };
}
