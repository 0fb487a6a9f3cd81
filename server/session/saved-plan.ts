// What running some saved calls would start, reach and read. Working it out starts nothing and sends nothing.
import { serverUrl } from "../../app/core/call/server.ts";
import { shellWords } from "../../app/core/call/shell.ts";
import { stringifyJson } from "../../app/core/json/text.ts";
import { own } from "../../app/core/json/value.ts";
import { filesNamedIn } from "../../app/core/project/attachments.ts";
import type { SavedCall, SavedSource } from "../../app/core/project/model.ts";
import type { Plan } from "../../app/core/project/report.ts";
import { wholeCall } from "../../app/core/project/settings.ts";
import { openingPart } from "../../app/core/project/sources.ts";
import { type Values, variablesIn } from "../../app/core/project/variables.ts";
import { findTool } from "../../app/core/sources/select.ts";
import type { SavedSources } from "./saved-sources.ts";

const distinct = (list: (string | undefined)[]): string[] => [...new Set(list)].filter((each) => each !== undefined);

/** With a variable in it, an address is shown as written. */
const hostOf = (url: string) =>
  URL.canParse(url) && /^https?:/i.test(url) && !/^[^/]*\/\/[^/]*\$\{/.test(url) ? new URL(url).origin : url;

/** `sources` holds the file with its clear secrets masked, since the plan shows commands and addresses. */
export async function planOf(sources: SavedSources, given: SavedCall[]): Promise<Plan> {
  const calls = given.map((call) => wholeCall(call, sources.written(call.source)));
  const called = distinct(calls.map(({ source }) => source));
  const mapped = (sources.project.mappings ?? []).filter(({ source }) => called.includes(source));
  const used = distinct([...called, ...mapped.map(({ schemas }) => schemas)]).map((key) => sources.written(key));
  const servers = await Promise.all(calls.map((call) => serverOf(sources, call)));
  const tokenUrls = calls.flatMap(({ credentials = {} }) => Object.values(credentials).map(({ tokenUrl }) => tokenUrl));
  const runs = calls.map((call) => runOf(sources.written(call.source), call));
  return {
    commands: distinct([...used.map(startOf), ...runs]),
    hosts: distinct(
      [...used.flatMap(({ url, allowHosts = [] }) => [url, ...allowHosts]), ...servers, ...tokenUrls].map(
        (url) => url && hostOf(url),
      ),
    ),
    files: distinct([
      ...used.flatMap(({ file, overlays = [] }) => [file, ...overlays]),
      ...calls.flatMap((call) => filesNamedIn(call.arguments ?? {})),
    ]),
    variables: variablesIn([
      used.map(openingPart),
      calls.filter(({ source }) => !isMcp(sources.written(source))),
      given,
    ]).map((name) => ({
      name,
      isSet: own(sources.options.env, name) !== undefined,
    })),
  };
}

const isMcp = ({ mcp, command, mtp }: SavedSource) => mcp || (command && !mtp);

function commandOf({ command, cwd, env, demo }: SavedSource, more = "", moreEnv?: Values): string | undefined {
  if (!command) return demo && demo !== "api" ? `Outshape's ${demo.toUpperCase()} demo` : undefined;
  // A variable such as NODE_OPTIONS can change what a command does, so each is shown.
  const variables = Object.entries({ ...env, ...moreEnv }).map(([name, value]) => `${name}=${shellWords([value])} `);
  return `${variables.join("")}${shellWords(command)}${more}${cwd ? `  (in ${shellWords([cwd])})` : ""}`;
}

function startOf(source: SavedSource): string | undefined {
  if (!source.mtp) return commandOf(source);
  return (source.file ?? source.url ?? source.text) ? undefined : commandOf(source, " --mtp-describe");
}

/** An MTP program is also told what to do by each call. */
function runOf(source: SavedSource, { tool, argv, env, arguments: args }: SavedCall): string | undefined {
  if (!source.mtp) return undefined;
  const words = argv ? shellWords(argv) : `${tool}${args ? ` with ${stringifyJson(args)}` : ""}`;
  return commandOf(source, ` ${words}`, env);
}

async function serverOf(sources: SavedSources, call: SavedCall): Promise<string | undefined> {
  const { file, text, url, demo, mcp, command, allowHosts } = sources.written(call.source);
  if (mcp || (command && !file && !text) || (demo && demo !== "api")) return undefined;
  if (call.server && !/\{(?!env:|call:)/.test(call.server)) return call.server;
  if (demo) return "Outshape's API demo, on this machine";
  if (url) return call.server ?? `any server that the description at ${hostOf(url)} names`;
  const unknown = call.server ?? `any server that ${file ?? call.source} names`;
  // Reading it could mean fetching the files that it refers to.
  if (allowHosts) return unknown;
  try {
    const tool = findTool((await sources.open(call.source)).source, call.tool);
    return tool.kind === "http" ? serverUrl(tool, call).origin : undefined;
  } catch {
    return unknown;
  }
}
