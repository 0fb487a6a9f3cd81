// Writing a call into a project, with a variable in place of each secret.
import { usedCredentials } from "../call/credentials.ts";
import type { Bound, CallSettings, Credential, Pair } from "../call/model.ts";
import { inputView, prepareCall } from "../call/prepare.ts";
import { serverUrl } from "../call/server.ts";
import { destinationOf } from "../call/settings.ts";
import { parseArguments } from "../call/values.ts";
import { equalJson } from "../json/equal.ts";
import { childPointer } from "../json/pointer.ts";
import { stringifyJson } from "../json/text.ts";
import { type Json, mapValues, own, setOwn } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import type { Tool } from "../model.ts";
import { Problem } from "../problem.ts";
import { replaceSecretArguments } from "../secrets/arguments.ts";
import { bindingOf, type Replace } from "../secrets/bound.ts";
import { replaceSecretsInUrl, replaceSecretWords } from "../secrets/inline.ts";
import { holdsMask, isMasked, MASK } from "../secrets/mask.ts";
import { mapStrings } from "../secrets/strings.ts";
import type { Source } from "../sources/load.ts";
import { findTool } from "../sources/select.ts";
import type { SourceOrigin } from "../wire/origin.ts";
import { maskedPlaces } from "./clear-secrets.ts";
import { isUnknown, keepUnchanged, type Merging } from "./merge.ts";
import type { SavedCall, SavedSource } from "./model.ts";
import { createNamer, withoutSecrets } from "./naming.ts";
import { type OpenSource, recordOf, replaceBound, type Saving, saveSource } from "./save-source.ts";
import { isSameOrigin, ownPart, unlessEmpty, wholeCall } from "./settings.ts";
import { escapeReferences, expandKnown } from "./variables.ts";

export type CallToSave = {
  name: string;
  tool: Tool;
  argumentsText: string;
  settings: CallSettings;
  /** Unset, what the call of that name expects stays. Null takes it away. */
  expectStatus?: number | null;
  outcome?: NonNullable<SavedCall["expect"]>["outcome"] | null;
};

const REQUEST = ["arguments", "mediaType", "accept", "argv", "env", "token", "credentials", "headers"] as const;

/** Adds the call to the project, or changes the one of the same name. Returns the key of its source. */
export function saveCall(saving: Saving, open: OpenSource, source: Source, call: CallToSave): string {
  const { project, values } = saving;
  const { name, tool, settings } = call;
  const at = project.calls.findIndex((each) => each.name === name);
  const known = { ...values };
  const before = { env: (each: string) => own(known, each), call: (each: string) => own(saving.captured, each) };
  const keysBefore = Object.keys(project.sources);
  const program = tool.kind === "mtp" ? settings.program : undefined;
  const key = saveSource(saving, { ...open, program, marks: settings.marks }, project.calls[at]?.source);
  const old =
    project.calls[at]?.source === key && isOf(source, project.calls[at], tool) ? project.calls[at] : undefined;

  const head = { name, source: key, tool: tool.id };
  const fresh = { ...head, ...requestOf(saving, key, open.origin, source, call) };
  if (!keysBefore.includes(key) && tool.kind === "http") shareWithSource(project.sources, fresh);
  const entry = own(project.sources, key) ?? {};
  const base = wholeCall(old ?? head, entry, tool);
  const merged = mergeRequests(
    { ...base, env: { ...entry.env, ...base.env } },
    fresh,
    { before, values },
    call,
    old !== undefined,
  );
  const ownVariables = Object.entries(merged.env ?? {}).filter(([each, value]) => value !== own(entry.env, each));
  merged.env = recordOf(ownVariables);
  const timeoutMs = old ? old.timeoutMs : settings.timeoutMs === LIMITS.callMs ? undefined : settings.timeoutMs;
  const saved = { ...old, ...ownPart(merged, entry, tool), timeoutMs, ...expectationsOf(old, call) };
  // What the old call spelled out stays so, even where its source says the same.
  for (const field of old && merged.server === base.server ? [...REQUEST, "server", "variables"] : []) {
    const [was, is, written] = [base, merged, old].map((each) => own(each as Record<string, Json>, field));
    if (equalJson(was ?? {}, is ?? {})) Object.assign(saved, { [field]: written });
  }
  refuseMask(saved);
  project.calls[at < 0 ? project.calls.length : at] = saved;
  return key;
}

function isOf(source: Source, call: SavedCall, tool: Tool): boolean {
  try {
    return findTool(source, call.tool) === tool;
  } catch {
    return false;
  }
}

function refuseMask(saved: SavedCall): void {
  const [place] = holdsMask(saved as Json) ? maskedPlaces(undefined, saved) : [];
  if (place)
    throw new Problem(`${MASK} stands at ${childPointer("", ...place)} where a secret was left out. Enter it again.`);
}

function expectationsOf(old: SavedCall | undefined, { expectStatus, outcome }: CallToSave): Partial<SavedCall> {
  const { outcome: _, ...others } = old?.expect ?? {};
  return {
    expectStatus: expectStatus === undefined ? old?.expectStatus : (expectStatus ?? undefined),
    expect: outcome === undefined ? old?.expect : unlessEmpty(outcome ? { outcome, ...others } : others),
  };
}

/** A new source takes its first call's server, headers and credentials, so that later calls need not repeat them. */
function shareWithSource(
  sources: Record<string, SavedSource>,
  { source: key, server, headers, credentials }: SavedCall,
) {
  const source = own(sources, key) ?? {};
  // A source's headers also go to its URL.
  if (source.url !== undefined && !isSameOrigin(source.url, server)) return;
  const single = Object.entries(headers ?? {}).filter((header): header is Pair => typeof header[1] === "string");
  const shared = source.url === undefined ? recordOf(single) : source.headers;
  setOwn(sources, key, { ...source, server, headers: shared, credentials });
}

/** `base` is what the file sends today under this name, or by default. */
function mergeRequests(base: SavedCall, fresh: SavedCall, merging: Merging, call: CallToSave, isOld: boolean) {
  const merged: SavedCall = { ...base, ...fresh, tool: base.tool };
  const isSameServer = (isOld || base.server !== undefined) && keepsServer(base, call, merging);
  if (isSameServer) Object.assign(merged, { server: base.server, variables: base.variables });
  // No secret of the old server goes to another.
  const goesElsewhere = call.tool.kind === "http" && !isSameServer && !isSameOrigin(base.server, fresh.server);
  for (const field of REQUEST) {
    if (goesElsewhere && (field === "credentials" || field === "headers")) continue;
    const isMap = field === "headers" || field === "env" || field === "arguments";
    const kept = keepUnchanged(base[field] as Json, (fresh[field] ?? (isMap ? {} : undefined)) as Json, merging);
    Object.assign(merged, { [field]: isMap ? unlessEmpty(kept as object) : kept });
  }
  if (!goesElsewhere && !fresh.credentials && isUnknown(base.credentials as Json, merging))
    merged.credentials = base.credentials;
  return merged;
}

function keepsServer({ server, variables }: SavedCall, { tool, settings }: CallToSave, { before }: Merging): boolean {
  if (tool.kind !== "http") return true;
  const old = expandKnown({ server, variables }, before);
  if (holdsMask(old as Json)) return !settings.server || isMasked(settings.server);
  try {
    return serverUrl(tool, { ...old, address: settings.address }).href === serverUrl(tool, settings).href;
  } catch {
    return false;
  }
}

/** The whole request as the playground has it, in the file's form. */
function requestOf(saving: Saving, key: string, origin: SourceOrigin, source: Source, call: CallToSave) {
  const { project, values } = saving;
  const { name, tool, settings } = call;
  const target = mapStrings(targetOf(source, call, origin), escapeReferences);
  const replace = createNamer(values, () => {
    const entry = own(project.sources, key);
    const others = project.calls.filter((each) => each.name !== name);
    const isSame = (each: SavedCall) => each.source === key && (each.server ?? entry?.server) === target.server;
    const sources = Object.entries(project.sources).filter(
      ([each, { server }]) => each !== key || (server !== undefined && server !== target.server),
    );
    return { same: [others.filter(isSame), entry], foreign: [others.filter((each) => !isSame(each)), sources] };
  });
  const named: Replace = (secret, field, isNumber) => replace(secret, `${key} ${field}`, isNumber);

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
    headers: byName(headers),
    env: recordOf(env),
    token: token ? replace(token, envVar ?? `${key} token`) : undefined,
  };
  return withoutSecrets(details, saving.secrets, values, key, replace);
}

const withoutBlanks = (credential: Credential): Credential =>
  Object.fromEntries(Object.entries(credential).filter(([, value]) => value));

/** A header that has several rows gets a list. */
function byName(rows: Pair[] = []): SavedCall["headers"] {
  const headers = new Map<string, [name: string, value: string | string[]]>();
  for (const [name, value] of rows) {
    const [first = name, earlier] = headers.get(name.toLowerCase()) ?? [];
    headers.set(name.toLowerCase(), [first, earlier === undefined ? value : [earlier, value].flat()]);
  }
  return unlessEmpty(Object.fromEntries(headers.values()));
}

/** The server is written out, so that a changed description cannot send the call's secrets to another. */
function targetOf(source: Source, { tool, settings, argumentsText }: CallToSave, origin: SourceOrigin) {
  const { mediaType, accept, argv, program } = settings;
  const target: Pick<SavedCall, "server" | "mediaType" | "accept" | "argv"> = {};
  if (tool.kind === "mtp" && argv?.some(isMasked)) {
    // The masks of an edited argv stand for the arguments' secrets.
    const { call } = prepareCall(source, tool, argumentsText, settings);
    target.argv = call.kind === "mtp" ? call.program.args.slice(program?.args.length) : argv;
  } else if (tool.kind === "mtp") target.argv = argv;
  if (tool.kind !== "http") return target;
  // A demo listens on another port each time.
  if (!origin.demo || settings.server) target.server = serverUrl(tool, settings).href.replace(/\/$/, "");
  return { ...target, mediaType, accept };
}

function boundFor(tool: Tool, settings: CallSettings): Bound {
  const destination = destinationOf(tool, settings);
  const bound = (destination && own(settings.bound, bindingOf(destination))) || {};
  return tool.kind === "http" ? { ...bound, credentials: usedCredentials(tool, bound.credentials) } : bound;
}
