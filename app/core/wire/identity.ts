import type { Program, SourceOrigin, SourceRequest } from "./origin.ts";

const LAUNCHERS =
  /^(node|npx|bunx?|deno|tsx|python[\d.]*|uvx?|pipx|go|cargo|dotnet|java|ruby|docker|run|exec)(\.exe)?$/;

const ENTRY_FILE = /([\\/](dist|build|src|bin|lib))*[\\/](index|main|cli)\.\w+$/;

const lastPart = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** `npx -y @scope/server` is known by `server`, not by `npx`. */
function programName({ command, args }: Program): string {
  const words = [command, ...args]
    .filter((word) => !word.startsWith("-"))
    .map((word) => lastPart(word.replace(ENTRY_FILE, "")));
  return words.find((word) => /\w/.test(word) && !LAUNCHERS.test(word)) ?? lastPart(command);
}

/** A short name for a source that has not given its own title yet. */
export function nameOf(request: SourceRequest): string {
  if (request.demo) return `${request.demo.toUpperCase()} demo`;
  if (request.label) return request.label;
  switch (request.kind) {
    case "text":
      return request.name;
    case "file":
      return lastPart(request.path);
    case "url":
    case "mcp-http": {
      if (!URL.canParse(request.url)) return request.url;
      const { host, pathname } = new URL(request.url);
      return /\.(json|ya?ml)$/i.test(pathname) ? lastPart(pathname) : host;
    }
    default:
      return programName(request.program);
  }
}

/** What makes two sources the same one. Headers and variables are left out, so that a new token keeps the drafts. */
function identityOf(request: SourceRequest): unknown[] {
  if ("url" in request) return [request.url];
  if ("program" in request) return [request.kind, request.program.command, request.program.args, request.program.cwd];
  return [request.kind, request.kind === "file" ? request.path : nameOf(request)];
}

/** FNV-1a, which is enough to tell a user's few sources apart. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** The same on every launch, since drafts, history and links are kept under it. Safe in a URL. */
export function sourceIdOf(request: SourceRequest): string {
  if (request.demo) return `demo-${request.demo}`;
  // The first of twins has the id that it would have alone, and that earlier versions gave it.
  const { label, isTwin, ...bare } = request as SourceOrigin;
  const stem =
    nameOf(bare)
      .replace(/^(mcp-)?(server-)?(?=\w)/, "")
      .match(/[a-z\d]{1,12}/i)?.[0] ?? "source";
  return `${stem.toLowerCase()}-${digest(JSON.stringify([...identityOf(bare), ...(isTwin ? [label] : [])]))}`;
}
