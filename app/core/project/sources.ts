// A source as the project file writes it, and back.
import { own } from "../json/value.ts";
import { replaceSecretsInUrl, replaceSecretWords } from "../secrets/inline.ts";
import { nameOf } from "../wire/identity.ts";
import type { Program, SourceOrigin, SourceRequest } from "../wire/origin.ts";
import type { Project, SavedSource } from "./model.ts";
import { absolutePath, relativePath } from "./paths.ts";
import { expandVariables, type Values } from "./variables.ts";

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

/** Secrets are still in it. `text` is that of a pasted source. */
export function savedSourceOf(origin: SourceOrigin, text: string | undefined, folders: Folders): SavedSource {
  const local = (path: string) => relativePath(folders.folder, absolutePath(folders.cwd, path));
  if (origin.demo) return { demo: origin.demo };
  switch (origin.kind) {
    case "text":
      return { text };
    case "file":
      return { file: local(origin.path), root: origin.root && local(origin.root), allowHosts: origin.allowHosts };
    case "url":
      return { url: origin.url, headers: origin.headers, allowHosts: origin.allowHosts };
    case "mcp-http":
      return { url: origin.url, mcp: true, headers: origin.headers, protocol: origin.protocol, oauth: origin.oauth };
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
  if (file)
    return { kind: "file", path: absolutePath(folder, file), root: root && absolutePath(folder, root), allowHosts };
  if (url)
    return saved.mcp
      ? { kind: "mcp-http", url, headers, protocol, oauth: saved.oauth }
      : { kind: "url", url, headers, allowHosts };
  if (saved.text !== undefined || !program) return { kind: "text", name: key };
  return saved.mtp ? { kind: "mtp", program } : { kind: "mcp-stdio", program, protocol };
}

/** A short key for a source, such as `petstore` for `petstore.yaml`. */
export const stemOf = (origin: SourceOrigin): string =>
  nameOf(origin)
    .replace(/(\.(openapi|swagger))?\.(json|ya?ml|[cm]?[jt]s|py|exe)$/i, "")
    .replace(/[^\p{L}\d]+/gu, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase() || "source";

/** Equal for two entries that name the same source, whatever secrets they open it with. */
function identityOf({ demo, file, url, text, command = [], cwd = "." }: SavedSource, folder: string): string {
  const blank = () => "";
  const place = demo ?? (url && replaceSecretsInUrl(url, blank)) ?? (file && absolutePath(folder, file));
  return text ?? place ?? JSON.stringify([absolutePath(folder, cwd), replaceSecretWords(command, blank)]);
}

/** The key under which the project holds this source. `values` are the variables that are known. */
export function keyOfSource(project: Project, saved: SavedSource, folder: string, values: Values): string | undefined {
  const wanted = identityOf(saved, folder);
  const lookUp = (name: string) => own(values, name) ?? name;
  return Object.entries(project.sources).find(
    ([, each]) => identityOf(expandSource(each, lookUp), folder) === wanted,
  )?.[0];
}

/** A pasted description is taken as it stands. */
export const expandSource = (
  { text, ...rest }: SavedSource,
  lookUp: (name: string) => string | undefined,
): SavedSource => ({
  ...expandVariables(rest, lookUp),
  text,
});
