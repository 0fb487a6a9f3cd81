// Where the changes of `fit` go: into the files, a copy, an overlay or a diff.
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { ChangedFile } from "../../app/core/fit/changed-file.ts";
import type { Fit } from "../../app/core/fit/fit.ts";
import { writeDocument } from "../../app/core/fit/text/write.ts";
import { tryParseJson } from "../../app/core/json/text.ts";
import { parseDocument } from "../../app/core/text/document.ts";
import { diffOf, onDisk, writeInPlace, writeText } from "../fitted-files.ts";
import { realPath } from "../open/disk-policy.ts";
import type { Session } from "../session/model.ts";

export type Destination = { write?: boolean; out?: string; outOverlay?: string };

type Delivered = { diff?: string; written: string[] };

export async function deliver(fit: Fit, session: Session, to: Destination, isDiffless: boolean): Promise<Delivered> {
  const hasChanges = fit.changes.length > 0;
  if (to.out !== undefined) {
    await writeText(to.out, await copyOf(fit, to.out));
    return { written: [to.out] };
  }
  if (to.outOverlay !== undefined && !existsSync(to.outOverlay)) {
    await writeText(to.outOverlay, fit.overlay({ name: basename(to.outOverlay) }).text);
    return { written: [to.outOverlay] };
  }
  const files = hasChanges ? changedFiles(fit, session) : [];
  if (to.write || to.outOverlay !== undefined) return { written: await writeInPlace(files) };
  if (isDiffless) return { written: [] };
  return { diff: await diffOf(files, process.cwd()), written: [] };
}

/** A source with overlays is someone else's, so the changes go into the last of them. */
function changedFiles(fit: Fit, { input, origin }: Session): ChangedFile[] {
  const [overlay, path] = [input.overlays?.at(-1), origin.overlays?.at(-1)];
  return overlay && path ? [{ ...fit.overlay(overlay), address: pathToFileURL(realPath(path)).href }] : fit.files();
}

async function copyOf(fit: Fit, out: string): Promise<string> {
  const main = fit.copy();
  const isJson = tryParseJson(main.text) !== undefined;
  // The name of the copy may ask for the other format.
  if ((isJson ? /\.ya?ml$/i : /\.json$/i).test(resolve(out)))
    return writeDocument(
      parseDocument(main.text, main.name, () => {}),
      !isJson,
    );
  return (await onDisk(main).catch(() => main)).text;
}
