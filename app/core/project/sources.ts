// A source as the project file writes it, and back.
import { own } from "../json/value.ts";
import { replaceSecretsInUrl, replaceSecretWords } from "../secrets/inline.ts";
import { MASK } from "../secrets/mask.ts";
import { nameOf } from "../wire/identity.ts";
import type { Program, SourceOrigin, SourceRequest } from "../wire/origin.ts";
import { differInValues } from "../wire/twins.ts";
import type { Project, SavedSource } from "./model.ts";
import { absolutePath, relativePath } from "./paths.ts";
import { expandVariables, type LookUp, type Values } from "./variables.ts";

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

const isFileUrl = (root: string) => /^file:/i.test(root);

/** Secrets are still in it. `text` is that of a pasted source. */
export function savedSourceOf(origin: SourceOrigin, text: string | undefined, folders: Folders): SavedSource {
  const local = (path: string) => relativePath(folders.folder, absolutePath(folders.cwd, path));
  const { overlays, ...bare } = origin;
  if (overlays?.length) return { ...savedSourceOf(bare, text, folders), overlays: overlays.map(local) };
  if ("roots" in origin && origin.roots?.length) {
    const roots = origin.roots.map((root) => (isFileUrl(root) ? root : local(root)));
    return { ...savedSourceOf({ ...origin, roots: undefined }, text, folders), roots };
  }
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
  const { overlays, ...bare } = saved;
  if (overlays)
    return { ...requestOf(key, bare, folder), overlays: overlays.map((path) => absolutePath(folder, path)) };
  const { demo, file, root, url, headers, protocol, allowHosts } = saved;
  const program = programOf(saved, folder);
  const roots = saved.roots?.map((each) => (isFileUrl(each) ? each : absolutePath(folder, each)));
  if (demo) return { kind: "demo", demo };
  if (file)
    return { kind: "file", path: absolutePath(folder, file), root: root && absolutePath(folder, root), allowHosts };
  if (url)
    return saved.mcp
      ? { kind: "mcp-http", url, headers, protocol, oauth: saved.oauth, roots }
      : { kind: "url", url, headers, allowHosts, roots };
  if (saved.text !== undefined || !program) return { kind: "text", name: key };
  return saved.mtp ? { kind: "mtp", program } : { kind: "mcp-stdio", program, protocol, roots };
}

/** A short key for a source, such as `petstore` for `petstore.yaml`. */
export const stemOf = (origin: SourceOrigin): string =>
  nameOf(origin)
    .replace(/(\.(openapi|swagger))?\.(json|ya?ml|[cm]?[jt]s|py|exe)$/i, "")
    .replace(/[^\p{L}\d]+/gu, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase() || "source";

/** Equal for two entries that name the same source, whatever secrets they open it with. */
function identityOf(
  { demo, file, url, text, command = [], cwd = ".", overlays = [] }: SavedSource,
  folder: string,
): string {
  const blank = () => "";
  const place = demo ?? (url && replaceSecretsInUrl(url, blank)) ?? (file && absolutePath(folder, file));
  const described = text ?? place ?? JSON.stringify([absolutePath(folder, cwd), replaceSecretWords(command, blank)]);
  return [described, ...overlays.map((path) => absolutePath(folder, path))].join("\n");
}

/**
 * The keys under which the project holds this source, the likeliest first. `values` are the variables that are known.
 * Entries with one command or URL are told apart by the origin's label, or else by their variables and headers.
 */
export function keysOfSource(
  project: Project,
  saved: SavedSource,
  folder: string,
  values: Values,
  origin?: SourceOrigin,
): string[] {
  const wanted = identityOf(saved, folder);
  const byName = (name: string) => own(values, name) ?? name;
  const entries = Object.entries(project.sources).filter(
    ([, each]) => identityOf(expandSource(each, { env: byName, call: byName }), folder) === wanted,
  );
  const keys = entries.map(([key]) => key);
  const named = origin?.label && keys.find((key) => key === origin.label || key === stemOf(origin));
  if (named) return [named];
  // A value that is not known could be anyone's, so a source that has a name of its own does not claim it.
  const unknown = () => (origin?.label ? "" : MASK);
  const agrees = ({ env, headers }: SavedSource) => {
    const entry = expandVariables({ env, headers }, { env: (name) => own(values, name) ?? unknown(), call: unknown });
    return !differInValues(entry, saved, Boolean(origin?.label));
  };
  return entries.flatMap(([key, each]) => (agrees(each) ? key : []));
}

export const keyOfSource = (...given: Parameters<typeof keysOfSource>): string | undefined => keysOfSource(...given)[0];

/** The part of a source that opening it takes. The rest is for its calls. */
export function openingPart(source: SavedSource): SavedSource {
  const { text, server, variables, credentials, token, headers, ...rest } = source;
  return { ...rest, headers: source.url === undefined ? undefined : headers };
}

/** What opening a source takes, with its variables expanded. A pasted description is taken as it stands. */
export const expandSource = (source: SavedSource, lookUp: LookUp): SavedSource => ({
  ...expandVariables(openingPart(source), lookUp),
  text: source.text,
});
