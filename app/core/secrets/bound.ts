import type { Bound, Pair } from "../call/model.ts";
import { stringifyJson } from "../json/text.ts";
import { mapValues, own } from "../json/value.ts";
import type { Program } from "../wire/origin.ts";
import { headerSecrets, isSecretHeader } from "./names.ts";

/** Gives what is to stand in a secret's place. `name` is that of its field. */
export type Replace = (secret: string, name: string) => string;

/** What secrets are bound to: a URL's origin, or a program with its own arguments and working folder. */
export const bindingOf = (destination: URL | Program): string =>
  destination instanceof URL
    ? destination.origin
    : stringifyJson([destination.cwd ?? "", destination.command, ...destination.args]);

const variableSecrets = (env: Pair[], plain: string[] = []): string[] =>
  env.filter(([name]) => !plain.includes(name)).map(([, value]) => value);

export function boundSecrets({ credentials = {}, headers = [], env = [], token }: Bound, plain?: string[]): string[] {
  const entered = Object.values(credentials).flatMap((each) => [each.token, each.password, each.clientSecret]);
  const all = [...entered, token, ...headerSecrets(headers), ...variableSecrets(env, plain)];
  return all.filter((value): value is string => Boolean(value));
}

/** Replaces each secret in its own field, however short it is. */
export function replaceSecrets(
  { credentials, headers, env, token }: Bound,
  replace: Replace,
  plain: string[] = [],
): Bound {
  const swap = (value: string | undefined, name: string) => value && replace(value, name);
  const swapPairs = (pairs: Pair[] | undefined, isSecret: (name: string) => boolean) =>
    pairs?.map(([name, value]): Pair => [name, value && isSecret(name) ? replace(value, name) : value]);
  return {
    credentials:
      credentials &&
      mapValues(credentials, (credential, scheme) => ({
        ...credential,
        token: swap(credential.token, scheme),
        password: swap(credential.password, `${scheme} password`),
        clientSecret: swap(credential.clientSecret, `${scheme} client secret`),
      })),
    headers: swapPairs(headers, isSecretHeader),
    env: swapPairs(env, (name) => !plain.includes(name)),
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
    const { token, password, clientSecret, tokenUrl } = own(entered.credentials, scheme) ?? {};
    return {
      ...credential,
      token,
      password,
      clientSecret: tokenUrl === credential.tokenUrl ? clientSecret : undefined,
    };
  });
  return { credentials, headers: rows("headers"), env: rows("env"), token: entered.token };
}
