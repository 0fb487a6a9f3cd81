import type { BodyContent, HttpTool } from "../model.ts";

export const isJsonType = (mediaType: string): boolean => /^[^;]*[/+]json\s*(;|$)/i.test(mediaType);

/** One JSON value to a line. */
export const isLinesType = (mediaType: string): boolean => /^[^;]*(ndjson|jsonl|json-seq)/i.test(mediaType);

/** The content that the media type names, or else JSON, or else the first. */
export function bodyContent(tool: HttpTool, mediaType?: string): BodyContent {
  const contents = tool.body?.contents ?? [];
  const preferred = contents.find((each) => isJsonType(each.mediaType)) ?? contents[0];
  if (!mediaType) return preferred ?? { mediaType: "*/*" };
  return contents.find((each) => each.mediaType === mediaType) ?? { mediaType };
}
