import type { Command } from "commander";
import { toolTypes } from "../../app/core/export/tool-types.ts";
import { Problem } from "../../app/core/problem.ts";
import { formatFinding, print, safe, showProgress, write } from "./output.ts";
import { openInTerminal, requestNamed, type SourceOptions, usingSource, withSourceOptions } from "./source.ts";
import { loadToolMap, MAP_HELP } from "./tool-map.ts";

type Options = SourceOptions & { map?: string; tools?: string };

export function define(command: Command): void {
  withSourceOptions(command)
    .option("--map <file>", MAP_HELP)
    .option("--tools <source>", "with --map, the MCP server's own tool list, for the inputs")
    .action(async (words: string[], options: Options) => {
      if (options.tools && !options.map) throw new Problem("--tools goes with --map.");
      const map = await loadToolMap(options.map);
      const own = options.tools === undefined ? undefined : await openInTerminal(requestNamed(options.tools, options));
      await own?.close();
      await usingSource(words, options, async ({ source }) => {
        showProgress("Generating the types");
        const { code, findings } = await toolTypes(source, { map, own: own?.source });
        // In code, the escapes that keep a terminal safe mean the same characters.
        print(safe(code.trimEnd()));
        for (const finding of findings) write(`${formatFinding(finding, source)}\n`, process.stderr);
      });
    });
}
