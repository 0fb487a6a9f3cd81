/** All the text of a source, from which any worker can load it again. It crosses threads without being copied. */
export type SourceContent = {
  name: string;
  /** The URL of the main file, where it has one. */
  address?: string;
  text: Blob;
  /** The JSON of its `ReferencedFiles`, when it refers to other files. */
  files?: Blob;
};

/** By address: each file's text, or why it was not read. */
export type ReferencedFiles = Record<string, string | { refused: string }>;

/** Looks for a `$ref` that does not start with `#`. Most descriptions have none, and need no parsing to learn so. */
export const mayReferOutside = (text: string): boolean => /\$(?:ref|dynamicRef)["']?\s*:\s*["']?[^#"'\s]/.test(text);
