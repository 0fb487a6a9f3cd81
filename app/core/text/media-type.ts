/** The media type in lower case, without its parameters. */
export const essenceOf = (mediaType: string): string => (mediaType.split(";")[0] ?? "").trim().toLowerCase();

/** The parameters by name. Names are in lower case, and values without their quotes. */
export function parametersOf(mediaType: string): Map<string, string> {
  const found = mediaType.matchAll(/;\s*([^\s;=]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;,\s]*))/g);
  return new Map(
    [...found].map(([, name = "", quoted, bare = ""]) => [name.toLowerCase(), quoted?.replace(/\\(.)/g, "$1") ?? bare]),
  );
}

export const charsetOf = (mediaType: string): string | undefined =>
  parametersOf(mediaType).get("charset")?.toLowerCase();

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

export const CONTRADICTED = -50;

/**
 * How many parameters of a documented type the actual one shares, less those that it lacks. Below `CONTRADICTED` if one has
 * another value. A charset says how the content is written, not what it is, and only breaks a tie.
 */
export function parameterFit(documented: string, actual: string): number {
  const sent = parametersOf(actual);
  let fit = 0;
  for (const [name, value] of parametersOf(documented)) {
    const isSame = sent.get(name)?.toLowerCase() === value.toLowerCase();
    if (name === "charset") fit += isSame ? 0.5 : 0;
    else fit += isSame ? 1 : sent.has(name) ? 2 * CONTRADICTED : -1;
  }
  return fit;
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
