// Saved calls are the first thing that a sweep tries.
import { stringifyJson } from "../json/text.ts";
import type { Tool } from "../model.ts";
import type { Project, SavedCall } from "../project/model.ts";
import type { Source } from "../sources/source.ts";
import type { SweepChoices } from "./model.ts";

/** The saved calls of the source that has this key, each with the id of its tool. */
export function savedCallsOf({ calls }: Project, key: string | undefined, { catalog }: Source): [string, SavedCall][] {
  const tools: Tool[] = catalog.tools;
  const ids = new Map(
    tools.flatMap((tool) => [
      [(tool.kind === "http" && tool.route) || tool.id, tool.id],
      [tool.id, tool.id],
    ]),
  );
  return calls.flatMap((call) => {
    const id = call.source === key ? ids.get(call.tool) : undefined;
    return id === undefined ? [] : [[id, call]];
  });
}

/** Those that need no variable and no file, and are not meant to be refused. */
export const seedsOf = (calls: [string, SavedCall][]): SweepChoices["seeds"] =>
  calls
    .filter(
      ([, call]) =>
        (call.expectStatus ?? 200) < 400 &&
        call.expect?.outcome !== "tool-error" &&
        !/\$\{|"\$file"/.test(stringifyJson(call.arguments ?? {})),
    )
    .map(([toolId, call]) => ({ toolId, args: call.arguments ?? {} }));
