// Each kind loads only the code that it needs, so that a program starts, or a file is read, at once.
import { statSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { Problem } from "../../app/core/problem.ts";
import { nameOf } from "../../app/core/wire/identity.ts";
import type { McpOrigin, SourceOrigin, SourceRequest } from "../../app/core/wire/origin.ts";
import type { McpConnection } from "../runners/mcp/model.ts";
import type { Environment } from "../runners/process-environment.ts";
import { realPath } from "./disk-policy.ts";
import type { Opened } from "./opened.ts";
import { readNamedFile } from "./read.ts";
import { referencesUnder } from "./references.ts";

export type OpenOptions = {
  signal?: AbortSignal;
  /** What a program inherits its few variables from. */
  env?: Environment;
  /** The bytes of a `text` request. */
  readText?(): Promise<Uint8Array>;
  /** The caller's own way to a live server, with which it can watch it. */
  connect?(origin: McpOrigin, signal?: AbortSignal): Promise<McpConnection>;
};

/** Gets a source's text, and that of its overlays. Those come first, so that a slip in a path starts no program. */
export async function openRequest(request: SourceRequest, options: OpenOptions = {}): Promise<Opened> {
  if (!request.overlays?.length) return openText(request, options);
  const overlays = await readOverlays(request.overlays);
  const opened = await openText(request, options);
  return { ...opened, origin: { ...opened.origin, overlays: request.overlays }, overlays };
}

export const readOverlays = (paths: string[] = []) =>
  Promise.all(
    paths.map(async (path) => ({ name: basename(path), text: new TextDecoder().decode(await readNamedFile(path)) })),
  );

async function openText(request: SourceRequest, options: OpenOptions): Promise<Opened> {
  if (request.demo) return (await import("./demo.ts")).openDemo(request.demo, options);
  const origin = request as SourceOrigin;
  const { signal, readText } = options;
  const name = nameOf(origin);
  switch (origin.kind) {
    case "text":
      if (!readText) throw new Problem(`The text of ${name} was not given.`);
      return { origin, name, bytes: await readText(), references: referencesUnder({ ...origin, signal }) };
    case "file": {
      const { path, root, allowHosts } = origin;
      const bytes = await readNamedFile(path);
      const references = referencesUnder({ disk: { mainFile: path, root }, allowHosts, signal });
      // A pipe, as from `<(command)`, cannot be read again.
      if (!statSync(path, { throwIfNoEntry: false })?.isFile())
        return { origin: { kind: "text", name }, name, bytes, references };
      return { origin, name, address: pathToFileURL(realPath(path)).href, bytes, references };
    }
    case "url":
      return (await import("./url.ts")).openUrl(origin, options);
    case "mtp":
      return { origin, name, bytes: await (await import("./mtp.ts")).describeProgram(origin.program, options) };
    default:
      return openMcp(origin, options);
  }
}

async function connectDirectly(origin: McpOrigin, { signal, env }: OpenOptions): Promise<McpConnection> {
  return (await import("../runners/mcp/connect.ts")).connectMcp(origin, { signal, env });
}

export async function openMcp(origin: McpOrigin, options: OpenOptions): Promise<Opened> {
  const { signal, connect } = options;
  const connection = await (connect ? connect(origin, signal) : connectDirectly(origin, options));
  const close = () => connection.close();
  const cancel = () => void close();
  signal?.addEventListener("abort", cancel);
  try {
    signal?.throwIfAborted();
    return { origin, name: nameOf(origin), bytes: Buffer.from(await connection.listText()), connection, close };
  } catch (error) {
    await close();
    throw error;
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
}
