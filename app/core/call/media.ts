import type { BodyContent, HttpTool } from "../model.ts";
import { contentFor } from "../sources/select-output.ts";
import { preferJson } from "../text/media-type.ts";

/** The content to send. A media type that the description does not list can be sent too. */
export function bodyContent(tool: HttpTool, mediaType?: string): BodyContent {
  const contents = tool.body?.contents ?? [];
  if (!mediaType) return preferJson(contents) ?? { mediaType: "*/*" };
  return { ...contentFor(contents, mediaType), mediaType };
}
