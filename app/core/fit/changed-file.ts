import { withoutByteOrderMark, withoutCopyMarks } from "../text/document.ts";
import type { Rewritten } from "./text/rewrite.ts";
import { applySplices } from "./text/splice.ts";

/** `address` is unset for a text that is in no file. `before` is the text as it was read. */
export type ChangedFile = Rewritten & { name: string; address?: string; before: string; isMain?: boolean };

/**
 * The same change to the file as it is on the disk, with its byte order mark. Nothing, if that is no longer the text
 * that was fitted.
 */
export function asWritten(file: ChangedFile, written: string): ChangedFile | undefined {
  const body = withoutByteOrderMark(written);
  if (withoutCopyMarks(body) !== withoutCopyMarks(file.before)) return undefined;
  const shift = written.length - body.length;
  const splices = file.splices.map(({ start, end, text }) => ({ start: start + shift, end: end + shift, text }));
  return { ...file, before: written, splices, text: applySplices(written, splices) };
}
