// The options with which commands say what to judge by.
import { type Command, Option } from "commander";
import { Problem } from "../../app/core/problem.ts";
import type { Source } from "../../app/core/sources/load.ts";

export type TargetOptions = { tool?: string; name?: string; status?: string; mediaType?: string };

export const formatsOption = (): Option =>
  new Option("--formats <mode>", "whether formats are checked").choices(["assert", "ignore"]).default("assert");

export const withTargetOptions = (command: Command): Command =>
  command
    .option("--tool <id>", 'the tool\'s id, or a route such as "GET /pets/{id}"')
    .addOption(new Option("--name <name>", "a named schema").conflicts(["tool", "status", "mediaType"]))
    .option("--status <code>", "which response of an operation (default: the first success)")
    .option("--media-type <type>", "which media type (default: JSON)");

/** With neither option, a bare schema file means its root, and a source with one tool means that tool. */
export function targetOf(
  { catalog }: Source,
  { tool, name, status }: TargetOptions,
): { tool: string } | { name: string } {
  if (status !== undefined && !/^([1-5](\d\d|xx)|default)$/i.test(status)) {
    throw new Problem(
      `--status takes a code such as 404, a range such as 4XX, or default, not ${JSON.stringify(status)}.`,
    );
  }
  if (name !== undefined) return { name };
  if (tool !== undefined) return { tool };
  const [[only, ...others], [root]] = [catalog.tools, catalog.schemas];
  if (catalog.kind === "schema" && root) return { name: root.name };
  if (only && others.length === 0) return { tool: only.id };
  throw new Problem("Choose a tool with --tool, or a named schema with --name. `outshape list` shows both.");
}
