// Gives each secret that is being saved the name of an environment variable.
import { own, setOwn } from "../json/value.ts";
import type { Replace } from "../secrets/bound.ts";
import { SHORTEST_SECRET } from "../secrets/known.ts";
import { Masker } from "../secrets/masker.ts";
import { mapStrings } from "../secrets/strings.ts";
import { expandVariables, referenceTo, type Values, variablesIn } from "./variables.ts";

/** Other entries of the file: those for the same destination, and those for any other. */
type Neighbours = { same: unknown[]; foreign: unknown[] };

const variableName = (words: string) =>
  words
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[^A-Za-z\d]+/g, "_")
    .replace(/^_|_$/g, "")
    .replace(/^(?=\d|$)/, "_")
    .toUpperCase();

/**
 * Replaces a secret by a reference, and notes its value in `values`. A name is shared only where the value is the
 * same, or is unknown and goes to the same destination, so that no server gets another's secret.
 */
export function createNamer(values: Values, { same, foreign }: Neighbours): Replace {
  const inUse = new Set(variablesIn([same, foreign]));
  const elsewhere = new Set(variablesIn(foreign));
  const isFree = (name: string, secret: string) => {
    const known = own(values, name);
    return known === undefined ? !elsewhere.has(name) : known === secret || !inUse.has(name);
  };
  return (text, words) => {
    const [, scheme = "", escaped = ""] = /^((?:Bearer|Basic) )?(.*)$/s.exec(text) ?? [];
    // The text was escaped for the file, which the value must not be.
    const secret = expandVariables(escaped, referenceTo);
    const stem = variableName(words);
    let name = stem;
    for (let count = 2; !isFree(name, secret); count++) name = `${stem}_${count}`;
    setOwn(values, name, secret);
    inUse.add(name);
    return scheme + referenceTo(name);
  };
}

/** Secrets that stand outside their own fields become references too, or are masked where they are encoded. */
export function withoutSecrets<T>(data: T, secrets: string[], values: Values, key: string, replace: Replace): T {
  const long = [...new Set(secrets)]
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  const nameOf = (secret: string) => Object.keys(values).find((name) => values[name] === secret) ?? `${key} secret`;
  const referenced = (text: string, secret: string) => text.replaceAll(secret, () => replace(secret, nameOf(secret)));
  const { known } = new Masker(long);
  return mapStrings(data, (text) => known(long.reduce(referenced, text)));
}
