import type { EnteredSettings } from "../call/settings.ts";
import type { SavedCall, SavedSource } from "./model.ts";
import { programOf } from "./sources.ts";

/** The settings of a saved call whose variables are expanded, and what it enters for its origin or program. */
export function settingsOf(call: SavedCall, source: SavedSource, folder: string): EnteredSettings {
  const { server, variables, mediaType, accept, argv, timeoutMs, credentials, token, headers = {}, env = {} } = call;
  const program = source.mtp ? programOf({ ...source, env: undefined }, folder) : undefined;
  return {
    settings: { server, variables, mediaType, accept, argv, timeoutMs, program },
    bound: { credentials, token, headers: Object.entries(headers), env: Object.entries({ ...source.env, ...env }) },
  };
}
