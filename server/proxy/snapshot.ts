import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { mayReferOutside, withOverlays } from "../../app/core/wire/content.ts";
import type { ContentInfo } from "../../app/core/wire/protocol.ts";
import { inputOf, type Opened } from "../open/opened.ts";

/** All the text of a source at one moment, as the page fetches it. */
export type Snapshot = {
  content: ContentInfo;
  text: Uint8Array;
  files?: Uint8Array;
  /** The paths that it refers to, found or not. */
  paths: string[];
};

async function filesOf(opened: Opened) {
  if (!opened.references) return undefined;
  const input = inputOf(opened);
  if (![input, ...(input.overlays ?? [])].some(({ text }) => mayReferOutside(text))) return undefined;
  return (await import("../../app/core/wire/files.ts")).gatherFiles(input, opened.references.read);
}

function pathsOf(address: string): string[] {
  try {
    return new URL(address).host ? [] : [fileURLToPath(address)];
  } catch {
    return [];
  }
}

export async function takeSnapshot(opened: Opened): Promise<Snapshot> {
  const { name, address, bytes: text, references, overlays } = opened;
  const gathered = await filesOf(opened);
  const others = overlays?.length ? withOverlays(gathered, overlays) : gathered;
  const files = others && Buffer.from(JSON.stringify(others));
  const digest = createHash("sha1").update(text);
  const revision = digest.update(files ?? "").digest("base64url");
  const refusedHosts = [...(references?.refusedHosts ?? [])];
  const paths = Object.keys(gathered ?? {}).flatMap(pathsOf);
  return { content: { revision, name, address, hasFiles: files !== undefined, refusedHosts }, text, files, paths };
}
