// Gives each secret that is being saved the name of an environment variable.
import { own, setOwn } from "../json/value.ts";
import type { Replace } from "../secrets/bound.ts";
import { SHORTEST_SECRET } from "../secrets/known.ts";
import { isMasked } from "../secrets/mask.ts";
import { Masker } from "../secrets/masker.ts";
import { mapStrings } from "../secrets/strings.ts";
import { referenceTo, unescapeReferences, type Values, variablesIn } from "./variables.ts";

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
export function createNamer(values: Values, neighbours: () => Neighbours): Replace {
  let found: { inUse: Set<string>; elsewhere: Set<string> } | undefined;
  const given = new Set<string>();
  const isFree = (name: string, secret: string) => {
    const known = own(values, name);
    if (known === secret) return true;
    if (!found) {
      const { same, foreign } = neighbours();
      found = { inUse: new Set(variablesIn([same, foreign])), elsewhere: new Set(variablesIn(foreign)) };
    }
    return known === undefined ? !found.elsewhere.has(name) : !found.inUse.has(name) && !given.has(name);
  };
  return (text, words, isNumber) => {
    if (isMasked(text)) return text;
    const [, scheme = "", escaped = ""] = /^((?:Bearer|Basic) )?(.*)$/s.exec(text) ?? [];
    // The text was escaped for the file, which the value must not be.
    const secret = unescapeReferences(escaped);
    const stem = variableName(words);
    let name = stem;
    for (let count = 2; !isFree(name, secret); count++) name = `${stem}_${count}`;
    setOwn(values, name, secret);
    given.add(name);
    return scheme + referenceTo(name, isNumber);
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
