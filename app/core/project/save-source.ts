// Writing an open source into a project, with a variable in place of each secret.
import type { Bound, Pair } from "../call/model.ts";
import { own, setOwn } from "../json/value.ts";
import { type Replace, replaceSecrets } from "../secrets/bound.ts";
import { mask } from "../secrets/mask.ts";
import { replaceSecretsInUrl, replaceSecretWords } from "../secrets/names.ts";
import type { Program, SourceOrigin } from "../wire/origin.ts";
import type { Project, SavedSource } from "./model.ts";
import { createNamer, withoutSecrets } from "./naming.ts";
import { type Folders, keyOfSource, savedProgram, savedSourceOf, stemOf } from "./sources.ts";
import { escapeReferences, mapStrings, type Values } from "./variables.ts";

/** What every save needs. `values` gains the value of each variable that the save brings in. */
export type Saving = {
  project: Project;
  folders: Folders;
  values: Values;
  secrets: string[];
  plainVariables: string[];
};

/** `text` is that of a pasted source, and `program` the one that the user named for an MTP description. */
export type OpenSource = { origin: SourceOrigin; text?: string; program?: Program };

export const recordOf = (pairs: Pair[] = []) => (pairs.length > 0 ? Object.fromEntries(pairs) : undefined);
export const unlessEmpty = <T extends object>(object: T | undefined) =>
  Object.keys(object ?? {}).length > 0 ? object : undefined;

/** Variables keep their own names, and all else is named after its source. */
export function replaceBound(bound: Bound, key: string, replace: Replace, plain: string[]): Bound {
  const { env } = replaceSecrets({ env: bound.env }, replace, plain);
  return { ...replaceSecrets({ ...bound, env: [] }, (secret, name) => replace(secret, `${key} ${name}`)), env };
}

/** Adds the source to the project unless it is there, and returns its key. */
export function saveSource(saving: Saving, { origin, text, program }: OpenSource): string {
  const { project, folders, values } = saving;
  const key = keyOfSource(project, origin, folders, values) ?? freeKey(project, origin);
  const described = program && origin.kind !== "mtp" ? { ...savedProgram(program, folders), mtp: true } : {};
  const plain: SavedSource = mapStrings({ ...savedSourceOf(origin, folders), ...described }, escapeReferences);
  const before = own(project.sources, key);

  const foreign = [Object.values(project.sources).filter((each) => each !== before), project.calls];
  const replace = createNamer(values, { same: [], foreign });
  const named: Replace = (secret, name) => replace(secret, `${key} ${name}`);
  const entered = { headers: Object.entries(plain.headers ?? {}), env: Object.entries(plain.env ?? {}) };
  const { headers, env } = replaceBound(entered, key, replace, saving.plainVariables);
  const url = plain.url && replaceSecretsInUrl(plain.url, named);
  const command = plain.command && replaceSecretWords(plain.command, named);
  const fresh = withoutSecrets(
    { ...plain, url, command, headers: recordOf(headers), env: recordOf(env) },
    saving.secrets,
    values,
    named,
  );
  // What the user wrote in the file by hand stays.
  const kept = {
    headers: unlessEmpty({ ...fresh.headers, ...before?.headers }),
    env: unlessEmpty({ ...fresh.env, ...before?.env }),
  };
  const pasted = text === undefined ? {} : { text: mask(text, saving.secrets) };
  setOwn(project.sources, key, {
    ...fresh,
    ...before,
    ...(program && { command: fresh.command, cwd: fresh.cwd }),
    ...kept,
    ...pasted,
  });
  return key;
}

function freeKey({ sources }: Project, origin: SourceOrigin): string {
  const stem = stemOf(origin);
  let key = stem;
  for (let count = 2; Object.hasOwn(sources, key); count++) key = `${stem}-${count}`;
  return key;
}
