import type { OverlayText } from "../overlay/model.ts";

/** All the text of a source, from which any worker can load it again. It crosses threads without being copied. */
export type SourceContent = {
  name: string;
  /** The URL of the main file, where it has one. */
  address?: string;
  text: Blob;
  /** The JSON of its `ReferencedFiles`, when it refers to other files or has overlays. */
  files?: Blob;
};

/** By address: each file's text, or why it was not read. The source's overlays are among them, in their order. */
export type ReferencedFiles = Record<string, string | { refused: string }>;

const OVERLAY = /^overlay \d+ /;

export const withOverlays = (files: ReferencedFiles | undefined, overlays: OverlayText[]): ReferencedFiles =>
  Object.fromEntries([
    ...Object.entries(files ?? {}).filter(([key]) => !OVERLAY.test(key)),
    ...overlays.map(({ name, text }, index) => [`overlay ${index} ${name}`, text]),
  ]);

export const overlaysIn = (files: ReferencedFiles): OverlayText[] =>
  Object.entries(files).flatMap(([key, text]) =>
    OVERLAY.test(key) && typeof text === "string" ? { name: key.replace(OVERLAY, ""), text } : [],
  );

/** Looks for a `$ref` that does not start with `#`. Most descriptions have none, and need no parsing to learn so. */
export const mayReferOutside = (text: string): boolean => /\$(?:ref|dynamicRef)["']?\s*:\s*["']?[^#"'\s]/.test(text);
