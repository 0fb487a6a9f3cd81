// Gets the text of sources that do not come through the proxy.
import { Problem } from "../../core/problem.ts";
import { maskBlob } from "../../core/secrets/blobs.ts";
import { Masker } from "../../core/secrets/masker.ts";
import type { Reader } from "../../core/sources/load.ts";
import { mayReferOutside, type SourceContent } from "../../core/wire/content.ts";
import { gatherFiles } from "../../core/wire/files.ts";
import { nameOf } from "../../core/wire/identity.ts";
import type { SourceOrigin } from "../../core/wire/origin.ts";
import { checkSize } from "../../core/wire/size.ts";

/** The files of the latest drop, by their paths with `/`. */
const dropped = new Map<string, Blob>();

export const masked = (text: Blob, secrets: string[]): Promise<Blob> =>
  maskBlob(text, new Masker(secrets).knownInSchema);

export function receive(files: [path: string, file: Blob][]): void {
  for (const [path, file] of files) dropped.set(path, file);
}

export function release(): void {
  dropped.clear();
}

async function withFiles(content: SourceContent, reader: Reader): Promise<SourceContent> {
  const text = await content.text.text();
  const files = mayReferOutside(text) ? await gatherFiles({ ...content, text }, reader) : undefined;
  return { ...content, files: files && new Blob([JSON.stringify(files)]) };
}

/** One file with those that it refers to, and their paths. Nothing outside what was dropped can be read. */
export async function droppedContent(main: string): Promise<[SourceContent, used: string[]]> {
  const used: string[] = [];
  const fileAt = (path: string) => {
    const file = dropped.get(path);
    if (!file) throw new Problem(`${path} is not among the files given. Open the folder that holds them all.`);
    checkSize(path, file.size);
    used.push(path);
    return file;
  };
  const address = `file:///${main.split("/").map(encodeURIComponent).join("/")}`;
  // A copy, since the browser refuses to read a file that has changed since it was dropped.
  const text = new Blob([await fileAt(main).arrayBuffer()]);
  const content = await withFiles({ name: main.split("/").at(-1) ?? main, address, text }, async (other) => {
    const { protocol, pathname } = new URL(other);
    if (protocol !== "file:") throw new Problem("A dropped description fetches nothing. Open it by its path or URL.");
    return fileAt(decodeURIComponent(pathname.slice(1))).text();
  });
  return [content, used];
}

async function fetchBlob(url: URL, init: RequestInit): Promise<[Blob, address: string]> {
  const shown = url.origin + url.pathname;
  const response = await fetch(url, { ...init, credentials: "same-origin" }).catch(() => {
    throw new Problem(`${shown} could not be fetched. Without the proxy, its server must allow this page by CORS.`);
  });
  if (!response.ok) throw new Problem(`${shown} answered ${response.status}.`);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const write = (chunk: Uint8Array<ArrayBuffer>) => {
    size += chunk.length;
    checkSize(shown, size);
    chunks.push(chunk);
  };
  await response.body?.pipeTo(new WritableStream({ write }));
  return [new Blob(chunks), response.url];
}

/** On a static host the browser fetches. It cannot look at a redirect first, so only a bare first request follows one. */
export async function fetchContent(origin: Extract<SourceOrigin, { kind: "url" }>): Promise<SourceContent> {
  const { headers = {} } = origin;
  const redirect = Object.keys(headers).length > 0 ? "error" : "follow";
  const [text, address] = await fetchBlob(new URL(origin.url), { headers, redirect });
  return withFiles({ name: nameOf(origin), address, text }, async (other) => {
    const url = new URL(other);
    if (url.origin !== new URL(address).origin) throw new Problem("Without the proxy, no other host is fetched from.");
    return (await fetchBlob(url, { headers, redirect: "error" }))[0].text();
  });
}
