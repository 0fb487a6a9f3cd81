/** The media type in lower case, without its parameters. */
export const essenceOf = (mediaType: string): string => (mediaType.split(";")[0] ?? "").trim().toLowerCase();

export const isJsonType = (mediaType: string): boolean => /^[^/]+\/([^/]*\+)?json$/.test(essenceOf(mediaType));

export const isEventStream = (mediaType: string): boolean => essenceOf(mediaType) === "text/event-stream";

/** JSON Lines under any of its names, or a JSON text sequence. */
export const isJsonLines = (mediaType: string): boolean =>
  /[/+](x-)?(jsonl|ndjson|json-?lines|json-seq)$/.test(essenceOf(mediaType));

/** How well a documented type or range covers an actual type: 3 exactly, 2 as `type/*`, 1 as any type, 0 not at all. */
export function coverage(documented: string, actual: string): number {
  const [range, type] = [essenceOf(documented), essenceOf(actual)];
  if (range === type) return 3;
  const [before = "", after] = range.split("*");
  if (range === "*/*") return 1;
  return after !== undefined && type.startsWith(before) && type.endsWith(after) ? 2 : 0;
}

/** The content that is meant when the user names no media type: JSON with a schema, if there is any. */
export function preferJson<T extends { mediaType?: string; schema?: string; itemSchema?: string }>(
  contents: T[],
): T | undefined {
  const rank = ({ mediaType = "application/json", schema, itemSchema }: T) =>
    ((schema ?? itemSchema) === undefined ? 0 : 4) +
    (isJsonType(mediaType) ? 2 : 0) +
    (coverage(mediaType, "application/json") > 0 ? 1 : 0);
  return contents.toSorted((a, b) => rank(b) - rank(a))[0];
}
