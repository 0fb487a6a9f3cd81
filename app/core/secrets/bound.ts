import type { Bound, Credential, Pair } from "../call/model.ts";
import { stringifyJson } from "../json/text.ts";
import { mapValues, own } from "../json/value.ts";
import type { Program } from "../wire/origin.ts";
import type { Marks } from "./classify.ts";
import { headerSecrets, isSecretHeader } from "./headers.ts";
import { looksGenerated } from "./looks.ts";
import { variableSecrets } from "./variables.ts";

/** Gives what is to stand in a secret's place. `name` is that of its field. */
export type Replace = (secret: string, name: string, isNumber?: boolean) => string;

/** What secrets are bound to: a URL's origin, or a program with its own arguments and working folder. */
export const bindingOf = (destination: URL | Program): string =>
  destination instanceof URL
    ? destination.origin
    : stringifyJson([destination.cwd ?? "", destination.command, ...destination.args]);

/** With no password, as at Stripe, the user name is the key. A blank password is one that was not stored. */
const keyInUsername = ({ username, password }: Credential): string | undefined =>
  password === undefined || (password === "" && looksGenerated(username ?? "")) ? username : undefined;

/** Those to look for in other text. */
export function boundSecrets(bound: Bound, plain: string[] = [], marks?: Marks): string[] {
  const { credentials = {}, headers = [], env = [], token } = bound;
  const entered = Object.values(credentials).flatMap((each) => [
    each.token,
    each.password || keyInUsername(each),
    each.clientSecret,
  ]);
  const variables = env.flatMap(([name, value]) => (plain.includes(name) ? [] : variableSecrets(name, value)));
  const all = [...entered, token, ...headerSecrets(headers, marks), ...variables];
  return all.filter((value): value is string => Boolean(value));
}

/** Replaces each secret in its own field, however short it is. */
export function replaceSecrets(
  { credentials, headers, env, token }: Bound,
  replace: Replace,
  plain: string[] = [],
  marks?: Marks,
): Bound {
  const swap = (value: string | undefined, name: string) => value && replace(value, name);
  const swapPairs = (pairs: Pair[] | undefined, isSecret: (pair: Pair) => boolean) =>
    pairs?.map(([name, value]): Pair => [name, value && isSecret([name, value]) ? replace(value, name) : value]);
  return {
    credentials:
      credentials &&
      mapValues(credentials, (credential, scheme) => ({
        ...credential,
        token: swap(credential.token, scheme),
        ...(keyInUsername(credential) && { username: swap(credential.username, scheme) }),
        password: swap(credential.password, `${scheme} password`),
        clientSecret: swap(credential.clientSecret, `${scheme} client secret`),
      })),
    headers: swapPairs(headers, (pair) => isSecretHeader(pair, marks)),
    env: swapPairs(env, ([name]) => !plain.includes(name)),
    token: swap(token, "token"),
  };
}

/** What another tab has kept, whose secrets are blank, with those that this tab knows. */
export function refillSecrets(kept: Bound, entered: Bound): Bound {
  const rows = (key: "headers" | "env") =>
    kept[key]?.map(
      ([name, value]): Pair => [name, value || (entered[key]?.find(([other]) => other === name)?.[1] ?? "")],
    );
  const credentials = mapValues(kept.credentials ?? {}, (credential, scheme) => {
    const { token, username, password, clientSecret, tokenUrl } = own(entered.credentials, scheme) ?? {};
    return {
      ...credential,
      token,
      username: credential.username || username,
      password,
      clientSecret: tokenUrl === credential.tokenUrl ? clientSecret : undefined,
    };
  });
  return { credentials, headers: rows("headers"), env: rows("env"), token: entered.token };
}
