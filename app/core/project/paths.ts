// Paths in a project file are relative to it and use forward slashes, so that it works on every checkout.

const isAbsolute = (path: string) => /^([\\/]|[a-z]:[\\/])/i.test(path);
const isWindows = (folder: string) => !folder.startsWith("/");
const partsOf = (path: string, folder: string) => path.split(isWindows(folder) ? /[\\/]/ : "/");

/** `folder` is absolute, in the manner of the system that the proxy runs on. */
export function absolutePath(folder: string, path: string): string {
  if (isAbsolute(path)) return path;
  const parts = partsOf(folder.replace(/[\\/]$/, ""), folder);
  for (const part of partsOf(path, folder)) {
    if (part === "..") parts.length = Math.max(1, parts.length - 1);
    else if (part !== "." && part !== "") parts.push(part);
  }
  return [...parts, ...(parts.length === 1 ? [""] : [])].join(isWindows(folder) ? "\\" : "/");
}

/** A path on another drive stays absolute. */
export function relativePath(folder: string, path: string): string {
  const [from, to] = [folder, path].map((each) => partsOf(each.replace(/[\\/]$/, ""), folder)) as [string[], string[]];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  if (shared === 0) return path;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/") || ".";
}
