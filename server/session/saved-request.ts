// From a saved call, its source and the variables, to a call that is ready to be made.
import type { PreparedCall } from "../../app/core/call/model.ts";
import { serverUrl } from "../../app/core/call/server.ts";
import { settingsOfOrigin } from "../../app/core/call/settings.ts";
import { stringifyJson } from "../../app/core/json/text.ts";
import type { Tool } from "../../app/core/model.ts";
import type { SavedCall } from "../../app/core/project/model.ts";
import { isSameOrigin, refuseStrayFields, settingsOf, wholeCall } from "../../app/core/project/settings.ts";
import { expandSource } from "../../app/core/project/sources.ts";
import { expandValue, expandVariables } from "../../app/core/project/variables.ts";
import type { Session } from "./model.ts";
import type { SavedSources } from "./saved-sources.ts";

export function prepareSaved(
  sources: SavedSources,
  session: Session,
  tool: Tool,
  saved: SavedCall,
): Promise<PreparedCall> {
  refuseStrayFields(saved, tool);
  const [written, lookUp] = [sources.written(saved.source), sources.lookUpFor(saved.source)];
  const source = expandSource(written, lookUp);
  // With no server named, a description's headers go to the calls that stay at its own origin.
  const staysAtOrigin = () => {
    if (tool.kind !== "http" || !source.url || (saved.server ?? written.server) !== undefined) return false;
    const variables = expandVariables({ ...written.variables, ...saved.variables }, lookUp);
    return isSameOrigin(source.url, serverUrl(tool, { variables, ...settingsOfOrigin(session.origin) }).href);
  };
  const shared = staysAtOrigin() ? { ...written, url: undefined } : written;
  const { arguments: args = {}, name, expect, capture, ...rest } = wholeCall(saved, shared, tool);
  const { settings, bound } = settingsOf({ name, ...expandVariables(rest, lookUp) }, source, sources.folder);
  // A variable that is written out in the file is no secret.
  const plainVariables = bound.env?.map(([each]) => each);
  return session.prepare(tool, stringifyJson(expandValue(args, lookUp)), {
    settings: { ...settings, plainVariables },
    bound,
  });
}
