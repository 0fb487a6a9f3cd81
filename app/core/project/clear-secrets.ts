// Secrets that a project file holds in clear. It still runs, and the user is told where they are.
import { childPointer, type Path } from "../json/pointer.ts";
import { isObject, type Json, mapValues, own } from "../json/value.ts";
import type { Finding } from "../model.ts";
import { isSecret, type Marks } from "../secrets/classify.ts";
import type { NamePlace } from "../secrets/grade.ts";
import { replaceSecretsInUrl, replaceSecretWords } from "../secrets/inline.ts";
import { MASK } from "../secrets/mask.ts";
import { Masker } from "../secrets/masker.ts";
import { mapStrings } from "../secrets/strings.ts";
import type { Project, SavedCall, SavedSource } from "./model.ts";
import { referenceTo, withoutReferences } from "./variables.ts";

const CREDENTIALS = ["token", "password", "clientSecret"] as const;

const isLiteral = (text: string) => withoutReferences(text) === text;

/** The file with a mask for each secret that it holds in clear. Nothing but names and shapes tells them. */
export function maskProject(project: Project): Project {
  const marksOf = (key: string) => own(project.sources, key)?.fields;
  const plain = project.plainVariables ?? [];
  const sources = Object.entries(project.sources).map(([key, each]) => [key, maskEntry(each, plain, marksOf(key))]);
  const calls = project.calls.map((call) => maskEntry(call, plain, marksOf(call.source)));
  return { ...project, sources: Object.fromEntries(sources), calls };
}

function maskEntry<T extends SavedCall | SavedSource>(given: T, plain: string[], marks?: Marks): T {
  const entry: Partial<SavedCall & Omit<SavedSource, "headers">> = given;
  const hide = (text: string) => (text && isLiteral(text) ? MASK : text);
  // A value with a reference in it has been thought about, and the words around the reference are no secret.
  const literal = (change: (text: string) => string) => (text: string) => (isLiteral(text) ? change(text) : text);
  const url = literal((text) => replaceSecretsInUrl(text, hide, marks));
  const pairs = <T>(all: Record<string, T>, place: NamePlace) =>
    mapValues(all, (values, name) =>
      mapStrings(values, (value) => {
        if (place === "variable" && plain.includes(name)) return value;
        return isSecret({ name, value, place, marks }) ? hide(value) : url(value);
      }),
    );
  const login = <C extends object>(credential: C): C =>
    Object.fromEntries(
      Object.entries(credential).map(([name, value]) => [
        name,
        CREDENTIALS.some((each) => each === name) ? hide(value) : value,
      ]),
    ) as C;
  const { credentials, headers, env, command, argv, oauth, arguments: args } = entry;
  const literalArgs = args && mapStrings(args, (text) => (isLiteral(text) ? text : ""));
  return {
    ...given,
    ...(entry.url && { url: url(entry.url) }),
    ...(entry.server && { server: url(entry.server) }),
    ...(entry.token && { token: hide(entry.token) }),
    ...(oauth && { oauth: login(oauth) }),
    ...(headers && { headers: pairs(headers, "header") }),
    ...(env && { env: pairs(env, "variable") }),
    ...(command && { command: replaceSecretWords(command, hide, "flag", marks) }),
    ...(argv && { argv: replaceSecretWords(argv, hide, "field", marks) }),
    ...(credentials && {
      credentials: Object.fromEntries(Object.entries(credentials).map(([name, each]) => [name, login(each)])),
    }),
    ...(literalArgs && { arguments: overlay(args, literalArgs, new Masker([], marks).value(literalArgs)) }),
  };
}

/** `written`, with what masking changed in its literal part. */
function overlay(written: Json, literal: Json | undefined, masked: Json | undefined): Json {
  if (typeof written !== "object" || !(isObject(written) || Array.isArray(written)))
    return masked === undefined || String(masked) === String(literal) ? written : masked;
  const part = (whole: Json | undefined, key: string) => own(whole as Record<string, Json>, key);
  const entries = Object.entries(written).map(([key, each]) => [
    key,
    overlay(each, part(literal, key), part(masked, key)),
  ]);
  return Array.isArray(written) ? entries.map(([, each]) => each as Json) : Object.fromEntries(entries);
}

/** The places where `masked` has a mask and `written` has none. */
export function maskedPlaces(written: unknown, masked: unknown, path: Path = []): Path[] {
  if (written === masked) return [];
  if (typeof masked === "string") return masked.includes(MASK) ? [path] : [];
  if (typeof masked !== "object" || masked === null) return [];
  return Object.entries(masked).flatMap(([key, each]) =>
    maskedPlaces(own((written ?? {}) as Record<string, unknown>, key), each, [...path, key]),
  );
}

export const clearSecretWarning = (path: Path): Finding => ({
  rule: "secret-in-clear",
  severity: "warning",
  message: `The project file holds a secret in clear at ${childPointer("", ...path)}.`,
  hint: `Write ${referenceTo("NAME")} there. If it is no secret, mark its name as "plain" in the source's "fields".`,
});

export const clearSecrets = (project: Project): Finding[] =>
  maskedPlaces(project, maskProject(project)).map(clearSecretWarning);
