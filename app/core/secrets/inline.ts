// Secrets that stand inside a URL or a command line.
import type { Replace } from "./bound.ts";
import { isSecret, type Marks } from "./classify.ts";
import { rootField } from "./fields.ts";
import type { NamePlace } from "./grade.ts";
import { findSecrets } from "./json.ts";
import { findInProse } from "./prose.ts";
import { replaceSpans } from "./spans.ts";

/** A URL with its password, and the values of parameters such as `api_key`, replaced. Likewise the JSON of a setting. */
export function replaceSecretsInUrl(url: string, replace: Replace, marks?: Marks): string {
  const spans = findSecrets(url, rootField(undefined, marks), { prose: (text) => findInProse(text, marks) });
  return replaceSpans(url, spans, ({ start, end, name = "token" }) => replace(url.slice(start, end), name));
}

/**
 * Programs are often given a secret as `--token x`, `API_KEY=x`, `Authorization: x` or inside a database's URL. The
 * flags of an MTP call are its arguments, so their `place` is `field`.
 */
export function replaceSecretWords(
  words: string[],
  replace: Replace,
  place: NamePlace = "flag",
  marks?: Marks,
): string[] {
  const holds = (name: string, value: string, at = place) => isSecret({ name, value, place: at, marks });
  return words.map((word, at) => {
    const previous = words[at - 1] ?? "";
    if (/^-[\w.-]+$/.test(previous) && /^[^-]/.test(word) && holds(previous, word)) return replace(word, previous);
    // Docker's `-u 1000:1000` names a user and a group.
    const [, user, password = ""] = (/^(-u|--user)$/.test(previous) && /^([^:]+:)(?!\/\/|\d+$)(.+)$/s.exec(word)) || [];
    if (user && user !== `${password}:`) return user + replace(password, "password");
    const [, lead = "", name = "", sign = "", value = ""] =
      /^(--[\w-]+=(?=[\w-]+[=:]))?([\w.-]+)(=|: ?(?!\/\/))(.+)$/s.exec(word) ?? [];
    if (lead && holds(lead.slice(0, -1), word.slice(lead.length))) return lead + replace(word.slice(lead.length), lead);
    if (sign === "=" && holds(name, value)) return `${lead}${name}=${replace(value, name)}`;
    if (!sign.startsWith(":") || !holds(name, value, "header")) return replaceSecretsInUrl(word, replace, marks);
    const [scheme = ""] = /^(Bearer|Basic) +/i.exec(value) ?? [];
    return lead + name + sign + scheme + replace(value.slice(scheme.length), name);
  });
}

/** What the user entered as a secret, however short, wherever it is a whole value in a word, a URL or a header. */
export function replaceEntered(text: string, secrets: string[], replace: Replace): string {
  const spans = secrets.filter(Boolean).flatMap((value) => {
    const whole = new RegExp(`(?<=^|[\\s=:/"])${value.replace(/\W/g, "\\$&")}(?=$|[\\s&@/?;"])`, "g");
    return [...text.matchAll(whole)].map(({ index }) => ({ start: index, end: index + value.length, value }));
  });
  return replaceSpans(text, spans, ({ start, end }) => replace(text.slice(start, end), "secret"));
}
