// Makes the page's edits in the files that a source was read from, and in no others.
import { pathToFileURL } from "node:url";
import { z } from "zod";
import type { ChangedFile } from "../../app/core/fit/changed-file.ts";
import { applySplices } from "../../app/core/fit/text/splice.ts";
import { own } from "../../app/core/json/value.ts";
import { Problem } from "../../app/core/problem.ts";
import { withoutByteOrderMark } from "../../app/core/text/document.ts";
import { overlaysIn, type ReferencedFiles } from "../../app/core/wire/content.ts";
import type { EditRequest, EditResult, FileEdit } from "../../app/core/wire/fit.ts";
import { diffOf, writeInPlace } from "../fitted-files.ts";
import { realPath } from "../open/disk-policy.ts";
import type { SourceEntry } from "./source-entry.ts";

const offset = z.int().nonnegative();
const splice = z.object({ start: offset, end: offset, text: z.string() });
const request: z.ZodType<EditRequest> = z.object({
  revision: z.string(),
  edits: z.array(z.object({ address: z.string().optional(), splices: z.array(splice) })),
  write: z.boolean().optional(),
});

export async function editFiles({ snapshot, status: { origin } }: SourceEntry, body: unknown): Promise<EditResult> {
  const { data } = request.safeParse(body);
  if (!data) throw new Problem("These are no edits.");
  if (snapshot?.content.revision !== data.revision)
    throw new Problem("The source has changed since it was fitted. Fit it again.");
  const decoder = new TextDecoder();
  const others: ReferencedFiles = snapshot.files ? JSON.parse(decoder.decode(snapshot.files)) : {};

  const textOf = ({ address }: FileEdit): [address?: string, text?: unknown] => {
    const overlay = origin.overlays?.at(-1);
    if (address === undefined)
      return overlay ? [pathToFileURL(realPath(overlay)).href, overlaysIn(others).at(-1)?.text] : [];
    if (origin.kind !== "file") return [];
    return [address, address === snapshot.content.address ? decoder.decode(snapshot.text) : own(others, address)];
  };
  const files = data.edits.map((edit): ChangedFile => {
    const [address, text] = textOf(edit);
    if (address === undefined || typeof text !== "string") throw new Problem("That is no file of this source.");
    const before = withoutByteOrderMark(text);
    return { name: address, address, before, splices: edit.splices, text: applySplices(before, edit.splices) };
  });
  return { diff: await diffOf(files, process.cwd()), written: data.write ? await writeInPlace(files) : [] };
}
