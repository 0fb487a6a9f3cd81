import type { Splice } from "../fit/text/splice.ts";

/** A change to one of a source's own files, or with no address to its last overlay. */
export type FileEdit = { address?: string; splices: Splice[] };

/** `revision` is that of the text which the splices were made for. Without `write`, nothing on the disk changes. */
export type EditRequest = { revision: string; edits: FileEdit[]; write?: boolean };

export type EditResult = { diff: string; written: string[] };
