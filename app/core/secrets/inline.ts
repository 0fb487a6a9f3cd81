// Secrets that stand inside a URL or a command line, known by the name before them.
import type { Replace } from "./bound.ts";
import { isSecretArgument, isSecretHeader } from "./names.ts";

const isSecretName = (name: string) => isSecretArgument(name) || /(^|[-_])(key|token|secret|sig(nature)?)$/i.test(name);

/** A URL with its password, and the values of parameters such as `api_key`, replaced. */
export const replaceSecretsInUrl = (url: string, replace: Replace): string =>
  url
    .replace(/(:\/\/[^\s/:@]*:)([^\s/]+)(?=@)/, (_, before, password) => before + replace(password, "password"))
    .replace(/([?&])([^=&#?]+)=([^&#]+)/g, (pair, lead, name, value) =>
      isSecretName(name) ? `${lead}${name}=${replace(value, name)}` : pair,
    );

/** Programs are often given a secret as `--token x`, `API_KEY=x`, `Authorization: x` or inside a database's URL. */
export function replaceSecretWords(words: string[], replace: Replace, isSecret = isSecretName): string[] {
  return words.map((word, at) => {
    const previous = words[at - 1] ?? "";
    if (/^-[\w-]+$/.test(previous) && isSecret(previous) && /^[^-]/.test(word)) return replace(word, previous);
    const [, lead = "", name = "", sign = "", value = ""] =
      /^(--[\w-]+=(?=[\w-]+[=:]))?([\w-]+)(=|: ?(?!\/\/))(.+)$/s.exec(word) ?? [];
    if (lead && isSecret(lead.slice(0, -1))) return lead + replace(word.slice(lead.length), lead);
    if (sign === "=" && isSecret(name)) return `${lead}${name}=${replace(value, name)}`;
    if (!sign.startsWith(":") || !isSecretHeader(name)) return replaceSecretsInUrl(word, replace);
    const [scheme = ""] = /^(Bearer|Basic) +/i.exec(value) ?? [];
    return lead + name + sign + scheme + replace(value.slice(scheme.length), name);
  });
}
