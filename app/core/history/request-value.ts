// A run's request as one value, so that two can be compared place by place.
import type { Pair, Request } from "../call/model.ts";
import { type JsonObject, own, setOwn } from "../json/value.ts";
import { byteSize } from "../text/units.ts";
import type { Entry } from "./entry.ts";

export function headerValues(headers: Pair[]): Record<string, string> {
  const values: Record<string, string> = {};
  for (const [name, value] of headers) {
    setOwn(values, name.toLowerCase(), [own(values, name.toLowerCase()) ?? [], value].flat().join(", "));
  }
  return values;
}

/** With `isBrief`, only what every version has kept of a run. */
export function requestValue(entry: Entry, request: Request | undefined, isBrief: boolean): JsonObject {
  const { sourceId, sourceName, toolId, sent } = entry;
  const common = { source: `${sourceName} (${sourceId})`, tool: toolId };
  if (isBrief) return { ...common, ...(entry.request && { request: entry.request }) };
  const files = (sent?.files ?? []).map(
    ({ name, size, lastModified }) => `${name}, ${byteSize(size)}, ${new Date(lastModified).toJSON()}`,
  );
  if (request?.kind === "http") {
    const { method, url, headers, basic, grant } = request;
    return {
      ...common,
      method,
      url,
      headers: headerValues(headers),
      ...(basic && { basic }),
      ...(grant && { grant }),
      files,
    };
  }
  if (request?.kind !== "mtp") return { ...common, files };
  const { command, args, cwd = "", env = {} } = request.program;
  return { ...common, argv: [command, ...args], cwd, variables: env, files };
}
