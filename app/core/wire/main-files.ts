/** Dropped or picked files, by their paths with `/`. */
export type Dropped = Map<string, Blob>;

const SNIFFED_BYTES = 64 * 1024;
const VERSION_FIELD = /(^|[{,]\s*)["']?(openapi|swagger)["']?\s*:\s*["']?\d/m;

export const isSkipped = (name: string): boolean => name.startsWith(".") || name === "node_modules";

export const isDataFile = (path: string): boolean => /\.(json|ya?ml)$/i.test(path);

/** A writer that sorts its keys puts `swagger` near the end. */
async function isDescription(file: Blob): Promise<boolean> {
  const ends = file.size > 2 * SNIFFED_BYTES ? [file.slice(0, SNIFFED_BYTES), file.slice(-SNIFFED_BYTES)] : [file];
  return (await Promise.all(ends.map((end) => end.text().catch(() => "")))).some((text) => VERSION_FIELD.test(text));
}

/** The Swagger and OpenAPI files that stand nearest to the top. */
export async function mainFiles(dropped: Dropped): Promise<string[]> {
  const depthOf = (path: string) => path.split("/").length;
  const found: string[] = [];
  for (const [path, file] of [...dropped].sort(([a], [b]) => depthOf(a) - depthOf(b))) {
    if (found[0] !== undefined && depthOf(path) > depthOf(found[0])) break;
    if (isDataFile(path) && (await isDescription(file))) found.push(path);
  }
  return found.sort();
}
