import type { Pair } from "../call/model.ts";
import type { Replace } from "./bound.ts";

const SECRET_HEADER = /cookie|authorization|api-?key|token|secret|passw|session|signature|(^|-)(auth|key)($|-)/i;
const SECRET_ARGUMENT =
  /(pass(word|phrase|wd)|client.?secret|api.?key|(access|auth|refresh|bearer).?token|authorization)$|^-*(token|cookie)$/i;

export const isSecretHeader = (name: string): boolean => SECRET_HEADER.test(name);

/** For arguments whose schema does not say so; MTP has no way to. */
export const isSecretArgument = (name: string): boolean => SECRET_ARGUMENT.test(name);

/** Secret headers' values, and their parts that a server may echo alone: the token after `Bearer`, each cookie. */
export function headerSecrets(headers: Pair[]): string[] {
  return headers.flatMap(([name, value]) => {
    if (!isSecretHeader(name)) return [];
    if (!/cookie/i.test(name)) return [value.trim().replace(/^[A-Za-z]+ +/, "")];
    return [value, ...value.split(";").map((cookie) => cookie.slice(cookie.indexOf("=") + 1).trim())];
  });
}

/** A command line with the values of flags such as `--api-key` replaced. */
export function replaceSecretWords(words: string[], replace: Replace): string[] {
  const isSecretFlag = (word = "") => /^-[^=]*$/.test(word) && isSecretArgument(word);
  return words.map((word, at) => {
    const [flag = ""] = word.split("=");
    const value = word.slice(flag.length + 1);
    if (value && isSecretFlag(flag)) return `${flag}=${replace(value, flag)}`;
    const before = words[at - 1] ?? "";
    return isSecretFlag(before) && /^[^-]/.test(word) ? replace(word, before) : word;
  });
}

/** A URL with its password, and the values of parameters such as `api_key`, replaced. */
export function replaceSecretsInUrl(url: string, replace: Replace): string {
  return url
    .replace(/^((?:\w+:\/\/)?[^/:@]*:)([^/]+)@/, (_, start, password) => `${start}${replace(password, "password")}@`)
    .replace(/([?&])([^=&#]+)=([^&#]+)/g, (pair, mark, name, value) =>
      isSecretArgument(name) || name === "key" ? `${mark}${name}=${replace(value, name)}` : pair,
    );
}
