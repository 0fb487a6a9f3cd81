import type { Output, Tool } from "../model.ts";
import { coverage, parameterFit, preferJson } from "../text/media-type.ts";

/** The outputs that document a status: by its code, else its range, else `default`. With none, the first success. */
export function outputsFor({ kind, outputs }: Tool, status?: string): Output[] {
  if (kind !== "http") return outputs;
  const statuses = outputs.map((output) => output.status ?? "");
  const wanted =
    status === undefined
      ? [statuses.find((code) => code.startsWith("2")), "default", statuses[0]]
      : [status.toLowerCase(), status.toUpperCase(), `${status[0]}XX`, "default"];
  const chosen = wanted.find((code) => code !== undefined && statuses.includes(code));
  return outputs.filter((output) => output.status === chosen);
}

/** The content that best covers a media type. One that names no type covers all. */
export function contentFor<T extends Output>(contents: T[], mediaType?: string): T | undefined {
  if (mediaType === undefined) return preferJson(contents);
  const covers = ({ mediaType: documented = "*/*" }: T) => coverage(documented, mediaType);
  const rank = (content: T) => 20 * covers(content) + parameterFit(content.mediaType ?? "", mediaType);
  return contents.filter(covers).sort((a, b) => rank(b) - rank(a))[0];
}

export const selectOutput = (tool: Tool, status?: string, mediaType?: string): Output | undefined =>
  contentFor(outputsFor(tool, status), mediaType);
