export const isJsonType = (mediaType: string): boolean => /^[^;]*[/+]json\s*(;|$)/i.test(mediaType);

/** One JSON value to a line. */
export const isLinesType = (mediaType: string): boolean => /^[^;]*(ndjson|jsonl|json-seq)/i.test(mediaType);
