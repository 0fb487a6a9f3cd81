import type { Pair } from "../call/model.ts";
import { isSecret, type Marks } from "./classify.ts";

export const isSecretHeader = ([name, value]: Pair, marks?: Marks): boolean =>
  isSecret({ name, value, place: "header", marks });

/** What a server may echo of the secret headers: the token after a scheme, and each cookie that is no mere setting. */
export function headerSecrets(headers: Pair[], marks?: Marks): string[] {
  return headers.flatMap(([name, value]) => {
    if (!isSecretHeader([name, value], marks)) return [];
    if (!/cookie/i.test(name)) return [value.trim().replace(/^[A-Za-z]+ +(?=\S+$)/, "")];
    return value.split(/[;,]/).flatMap((cookie) => {
      const [, key = "", text = ""] = /^\s*(?:([^=]*)=)?"?(.*?)"?$/s.exec(cookie.trimEnd()) ?? [];
      return isSecret({ name: key, value: text, place: "cookie", marks }) ? [text] : [];
    });
  });
}
