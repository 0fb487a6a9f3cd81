import { equalJson } from "../json/equal.ts";
import { tryParseJson } from "../json/text.ts";
import { asArray, asObject, asText, type Json } from "../json/value.ts";

export type ToolChanges = { changed: string[]; added: string[]; removed: string[] };

/** Which definitions differ between two snapshots of a server. The order of tools and of keys does not count. */
export function toolChanges(before: string, after: string): ToolChanges {
  const [was, is] = [toolsIn(before), toolsIn(after)];
  return {
    changed: [...is.keys()].filter((name) => was.has(name) && !equalJson(was.get(name), is.get(name))),
    added: [...is.keys()].filter((name) => !was.has(name)),
    removed: [...was.keys()].filter((name) => !is.has(name)),
  };
}

function toolsIn(snapshot: string): Map<string, Json> {
  const tools = new Map<string, Json>();
  for (const tool of asArray(asObject(tryParseJson(snapshot)).tools)) {
    const name = asText(asObject(tool).name);
    if (name !== undefined && !tools.has(name)) tools.set(name, tool);
  }
  return tools;
}
