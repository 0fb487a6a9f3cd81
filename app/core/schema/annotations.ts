// The keywords of a converted schema that no value can break.

/** For readers only. `$at` and `$ignored` are Outshape's own notes. */
export const PROSE: ReadonlySet<string> = new Set(["$at", "$ignored", "title", "description", "examples"]);

/** Prose, and what a caller may act on. */
export const ANNOTATIONS: ReadonlySet<string> = new Set([...PROSE, "default", "deprecated", "readOnly", "writeOnly"]);
