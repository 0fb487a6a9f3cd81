// How a call's settings come together, for the page, the commands and saved calls alike.
import type { Tool } from "../model.ts";
import { Problem } from "../problem.ts";
import { bindingOf, boundSecrets } from "../secrets/bound.ts";
import type { Program, SourceOrigin } from "../wire/origin.ts";
import type { Bound, CallSettings } from "./model.ts";
import { serverUrl } from "./server.ts";

/** What a command line or a saved call gives: its choices, and what it enters for wherever the call goes. */
export type EnteredSettings = { settings: CallSettings; bound: Bound };

/** What the source itself settles. It goes over the user's choices. */
export function settingsOfOrigin(origin: SourceOrigin | undefined): CallSettings {
  if (origin?.kind === "mtp") return { program: origin.program };
  return origin?.kind === "url" ? { address: origin.movedTo ?? origin.url } : {};
}

/** The server or the program that a call goes to. An MCP call goes to its source, and has none. */
export function destinationOf(tool: Tool, settings: CallSettings): URL | Program | undefined {
  if (tool.kind === "mcp") return undefined;
  return tool.kind === "http" ? serverUrl(tool, settings) : settings.program;
}

/**
 * Adds what the source settles, and binds what was entered to where the call goes. A fetched description can change,
 * so secrets follow it to another origin only when the user has named that server.
 */
export function completeSettings(origin: SourceOrigin, tool: Tool, entered: EnteredSettings): CallSettings {
  const settings = { ...entered.settings, ...settingsOfOrigin(origin) };
  if (tool.kind === "mcp") return settings;
  const destination = destinationOf(tool, settings);
  if (!destination)
    throw new Problem("This file describes an MTP program. Name the program too, as in: --mtp -- ./notes");
  const binding = bindingOf(destination);
  // A redirect is the description's word too, so what counts is the address that the user gave.
  const leavesOrigin =
    tool.kind === "http" && origin.kind === "url" && !settings.server && binding !== new URL(origin.url).origin;
  if (leavesOrigin && boundSecrets(entered.bound).length > 0) {
    throw new Problem(
      `The description names another server, ${binding}. To send your credentials there, give it as the server.`,
    );
  }
  return { ...settings, bound: { [binding]: entered.bound } };
}
