// Writing a call into a project, with a variable in place of each secret.
import { usedCredentials } from "../call/credentials.ts";
import type { Bound, CallSettings, Credential } from "../call/model.ts";
import { inputView } from "../call/prepare.ts";
import { serverUrl } from "../call/server.ts";
import { destinationOf } from "../call/settings.ts";
import { parseArguments } from "../call/values.ts";
import { stringifyJson } from "../json/text.ts";
import { mapValues, own } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import type { Tool } from "../model.ts";
import { replaceSecretArguments } from "../secrets/arguments.ts";
import { bindingOf, type Replace } from "../secrets/bound.ts";
import { replaceSecretsInUrl, replaceSecretWords } from "../secrets/inline.ts";
import { mapStrings } from "../secrets/strings.ts";
import type { Source } from "../sources/load.ts";
import type { SourceOrigin } from "../wire/origin.ts";
import type { SavedCall } from "./model.ts";
import { createNamer, withoutSecrets } from "./naming.ts";
import { type OpenSource, recordOf, replaceBound, type Saving, saveSource, unlessEmpty } from "./save-source.ts";
import { escapeReferences } from "./variables.ts";

export type CallToSave = {
  name: string;
  tool: Tool;
  argumentsText: string;
  settings: CallSettings;
  expectStatus?: number;
};

/** Adds the call to the project, or replaces the one of the same name. */
export function saveCall(saving: Saving, open: OpenSource, source: Source, call: CallToSave): void {
  const { project, values } = saving;
  const { name, tool, settings, expectStatus } = call;
  const key = saveSource(saving, { ...open, program: tool.kind === "mtp" ? settings.program : undefined });
  const target = mapStrings(targetOf(tool, settings, open.origin), escapeReferences);

  const others = project.calls.filter((each) => each.name !== name);
  const isSame = (each: SavedCall) => each.source === key && each.server === target.server;
  const foreign = [
    others.filter((each) => !isSame(each)),
    Object.entries(project.sources).filter(([each]) => each !== key),
  ];
  const replace = createNamer(values, { same: [others.filter(isSame), own(project.sources, key)], foreign });
  const named: Replace = (secret, field) => replace(secret, `${key} ${field}`);

  const { token, ...rest } = mapStrings(boundFor(tool, settings), escapeReferences);
  const { credentials, headers, env } = replaceBound(rest, key, replace, saving.plainVariables, settings.marks);
  const envVar = source.catalog.kind === "mtp" ? source.catalog.auth?.envVar : undefined;
  const escaped = stringifyJson(mapStrings(parseArguments(call.argumentsText), escapeReferences));
  const view = inputView(source, tool, settings.mediaType);
  const details = {
    arguments: unlessEmpty(parseArguments(replaceSecretArguments(escaped, tool, view, named, settings.marks))),
    ...target,
    server: target.server && replaceSecretsInUrl(target.server, named),
    argv: target.argv && replaceSecretWords(target.argv, named, "field", settings.marks),
    credentials: unlessEmpty(credentials && mapValues(credentials, withoutBlanks)),
    headers: recordOf(headers),
    env: recordOf(env),
    token: token ? replace(token, envVar ?? `${key} token`) : undefined,
  };
  const timeoutMs = settings.timeoutMs === LIMITS.callMs ? undefined : settings.timeoutMs;
  const saved = {
    name,
    source: key,
    tool: tool.id,
    ...withoutSecrets(details, saving.secrets, values, key, replace),
    timeoutMs,
    expectStatus,
  };
  const at = project.calls.findIndex((each) => each.name === name);
  project.calls = at < 0 ? [...project.calls, saved] : project.calls.with(at, saved);
}

const withoutBlanks = (credential: Credential): Credential =>
  Object.fromEntries(Object.entries(credential).filter(([, value]) => value));

/** The server is written out, so that a changed description cannot send the call's secrets to another. */
function targetOf(tool: Tool, settings: CallSettings, origin: SourceOrigin): Partial<SavedCall> {
  if (tool.kind !== "http") return { argv: tool.kind === "mtp" ? settings.argv : undefined };
  const { mediaType, accept } = settings;
  // A demo listens on another port each time.
  if (origin.demo && !settings.server) return { mediaType, accept };
  return { server: serverUrl(tool, settings).href.replace(/\/$/, ""), mediaType, accept };
}

function boundFor(tool: Tool, settings: CallSettings): Bound {
  const destination = destinationOf(tool, settings);
  const bound = (destination && own(settings.bound, bindingOf(destination))) || {};
  return tool.kind === "http" ? { ...bound, credentials: usedCredentials(tool, bound.credentials) } : bound;
}
