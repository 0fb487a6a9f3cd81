// Writing an open source into a project, with a variable in place of each secret.
import type { Bound, Pair } from "../call/model.ts";
import { type Json, own, setOwn } from "../json/value.ts";
import { type Replace, replaceSecrets } from "../secrets/bound.ts";
import type { Marks } from "../secrets/classify.ts";
import { replaceEntered, replaceSecretsInUrl, replaceSecretWords } from "../secrets/inline.ts";
import { Masker } from "../secrets/masker.ts";
import { mapStrings } from "../secrets/strings.ts";
import type { Program, SourceOrigin } from "../wire/origin.ts";
import { keepUnchanged } from "./merge.ts";
import type { Project, SavedSource } from "./model.ts";
import { createNamer, withoutSecrets } from "./naming.ts";
import { unlessEmpty } from "./settings.ts";
import { type Folders, keysOfSource, savedProgram, savedSourceOf, stemOf } from "./sources.ts";
import { escapeReferences, type Values } from "./variables.ts";

/** What every save needs. `values` gains the value of each variable that the save brings in. */
export type Saving = {
  project: Project;
  folders: Folders;
  values: Values;
  secrets: string[];
  plainVariables: string[];
  /** What the last run captured, by name. */
  captured?: Record<string, Json>;
};

/** `text` is that of a pasted source, and `program` the one that the user named for an MTP description. */
export type OpenSource = { origin: SourceOrigin; text?: string; program?: Program; marks?: Marks };

export const recordOf = (pairs: Pair[] = []) => (pairs.length > 0 ? Object.fromEntries(pairs) : undefined);

/** Variables keep their own names, and all else is named after its source. */
export function replaceBound(bound: Bound, key: string, replace: Replace, plain: string[], marks?: Marks): Bound {
  const { env } = replaceSecrets({ env: bound.env }, replace, plain);
  return {
    ...replaceSecrets({ ...bound, env: [] }, (secret, name) => replace(secret, `${key} ${name}`), [], marks),
    env,
  };
}

/** Adds the source to the project unless it is there, and returns its key. What the user wrote by hand stays. */
export function saveSource(saving: Saving, { origin, text, program, marks }: OpenSource, preferred?: string): string {
  const { project, folders, values, secrets } = saving;
  const { text: pasted, ...place } = savedSourceOf(origin, text && new Masker(secrets).knownInSchema(text), folders);
  const keys = keysOfSource(project, { ...place, text: pasted }, folders.folder, values, origin);
  const key = keys.find((each) => each === preferred) ?? keys[0] ?? freeKey(project, origin);
  const described = program && origin.kind !== "mtp" ? { ...savedProgram(program, folders), mtp: true } : undefined;
  const before = own(project.sources, key);
  const fresh = withReferences(saving, key, mapStrings({ ...place, ...described }, escapeReferences), origin);
  // An entry that names a variable keeps it, and the page now knows its value.
  for (const field of ["headers", "env"] as const)
    keepUnchanged(before?.[field], fresh[field], { before: { env: (name) => own(values, name) }, values });
  // Spread twice, so that it keeps both its order and its values.
  setOwn(project.sources, key, {
    ...before,
    ...fresh,
    ...before,
    ...(described && { command: fresh.command, cwd: fresh.cwd }),
    headers: unlessEmpty({ ...before?.headers, ...fresh.headers, ...before?.headers }),
    env: unlessEmpty({ ...before?.env, ...fresh.env, ...before?.env }),
    fields: unlessEmpty({ ...before?.fields, ...marks }),
    text: pasted,
  });
  return key;
}

function withReferences(
  { project, values, secrets, plainVariables }: Saving,
  key: string,
  source: SavedSource,
  origin: SourceOrigin,
): SavedSource {
  const others = Object.entries(project.sources).filter(([each]) => each !== key);
  const replace = createNamer(values, () => ({
    same: [],
    foreign: [others, project.calls.filter((call) => call.source !== key)],
  }));
  const named: Replace = (secret, name) => replace(secret, `${key} ${name}`);
  const { url, command, oauth } = source;
  const entered = { headers: Object.entries(source.headers ?? {}), env: Object.entries(source.env ?? {}) };
  const { headers, env } = replaceBound(entered, key, replace, plainVariables);
  const inline = {
    url: url && replaceSecretsInUrl(url, named),
    command: command && replaceSecretWords(command, named),
    headers: recordOf(headers),
  };
  const details = {
    ...mapStrings(inline, (text) => replaceEntered(text, origin.secrets ?? [], named)),
    env: recordOf(env),
    oauth: oauth && {
      ...oauth,
      clientSecret: oauth.clientSecret ? named(oauth.clientSecret, "client secret") : undefined,
    },
  };
  return { ...source, ...withoutSecrets(details, [...secrets, ...(origin.secrets ?? [])], values, key, replace) };
}

function freeKey({ sources }: Project, origin: SourceOrigin): string {
  const stem = stemOf(origin);
  let key = stem;
  for (let count = 2; Object.hasOwn(sources, key); count++) key = `${stem}-${count}`;
  return key;
}
