// A source as the project file writes it, and back.
import { canonicalJson } from "../json/equal.ts";
import type { Json } from "../json/value.ts";
import type { Program, SourceOrigin, SourceRequest } from "../wire/origin.ts";
import type { SavedSource } from "./model.ts";
import { absolutePath, relativePath } from "./paths.ts";

/** `folder` holds the project file, and `cwd` is where the proxy runs. Both are absolute. */
export type Folders = { folder: string; cwd: string };

export function savedProgram({ command, args, cwd, env }: Program, folders: Folders): SavedSource {
  const workingFolder = absolutePath(folders.cwd, cwd ?? ".");
  const relativeCwd = relativePath(folders.folder, workingFolder);
  return {
    command: [command, ...args],
    cwd: relativeCwd === "." ? undefined : relativeCwd,
    env: env && Object.keys(env).length > 0 ? env : undefined,
  };
}

/** Secrets are still in it. The text of a pasted source is the caller's to add. */
export function savedSourceOf(origin: SourceOrigin, folders: Folders): SavedSource {
  const local = (path: string) => relativePath(folders.folder, absolutePath(folders.cwd, path));
  if (origin.demo) return { demo: origin.demo };
  switch (origin.kind) {
    case "text":
      return {};
    case "file":
      return { file: local(origin.path), root: origin.root && local(origin.root) };
    case "url":
      return { url: origin.url, headers: origin.headers, allowHosts: origin.allowHosts };
    case "mcp-http":
      return { url: origin.url, mcp: true, headers: origin.headers, protocol: origin.protocol };
    case "mcp-stdio":
      return { ...savedProgram(origin.program, folders), protocol: origin.protocol };
    case "mtp":
      return { ...savedProgram(origin.program, folders), mtp: true };
  }
}

export function programOf({ command: words, cwd = ".", env }: SavedSource, folder: string): Program | undefined {
  const [command, ...args] = words ?? [];
  return command === undefined ? undefined : { command, args, cwd: absolutePath(folder, cwd), env };
}

/** How to open a saved source, once its variables are expanded. `key` names a pasted one. */
export function requestOf(key: string, saved: SavedSource, folder: string): SourceRequest {
  const { demo, file, root, url, headers, protocol, allowHosts } = saved;
  const program = programOf(saved, folder);
  if (demo) return { kind: "demo", demo };
  if (file) return { kind: "file", path: absolutePath(folder, file), root: root && absolutePath(folder, root) };
  if (url) return saved.mcp ? { kind: "mcp-http", url, headers, protocol } : { kind: "url", url, headers, allowHosts };
  if (saved.text !== undefined || !program) return { kind: "text", name: key };
  return saved.mtp ? { kind: "mtp", program } : { kind: "mcp-stdio", program, protocol };
}

/** Equal for two entries that name the same source, whatever headers and variables they open it with. */
export function identityOf(key: string, saved: SavedSource, folder: string): string {
  const { demo, file, url, text, command, cwd = "." } = saved;
  const place = demo ?? url ?? (file && absolutePath(folder, file));
  const identity: Json = place ?? (text === undefined && command ? [absolutePath(folder, cwd), command] : { key });
  return canonicalJson(identity);
}
