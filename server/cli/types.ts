import type { Command } from "commander";
import { toolTypes } from "../../app/core/export/tool-types.ts";
import { Problem } from "../../app/core/problem.ts";
import { formatFinding, safe, showProgress, write } from "./output.ts";
import { openInTerminal, requestNamed, type SourceOptions, usingSource, withSourceOptions } from "./source.ts";
import { loadToolMap, MAP_HELP } from "./tool-map.ts";

type Options = SourceOptions & { map?: string; tools?: string };

/** Tens of megabytes as one text would be copied several times on their way out. */
const PARTS_AT_ONCE = 200;

export function define(command: Command): void {
  withSourceOptions(command)
    .option("--map <file>", MAP_HELP)
    .option("--tools <source>", "with --map, the MCP server's own tool list, for the inputs")
    .action(async (words: string[], options: Options) => {
      if (options.tools && !options.map) throw new Problem("--tools goes with --map.");
      const map = await loadToolMap(options.map);
      const own = options.tools === undefined ? undefined : await openInTerminal(requestNamed(options.tools, options));
      await own?.close();
      await usingSource(words, options, ({ source }) => {
        showProgress("Generating the types");
        const { parts, findings } = toolTypes(source, { map, own: own?.source });
        // In code, the escapes that keep a terminal safe mean the same characters.
        for (let at = 0; at < parts.length; at += PARTS_AT_ONCE)
          write(safe(parts.slice(at, at + PARTS_AT_ONCE).join("")));
        for (const finding of findings) write(`${formatFinding(finding, source)}\n`, process.stderr);
      });
    });
}
