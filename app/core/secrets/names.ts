import type { Pair } from "../call/model.ts";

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
