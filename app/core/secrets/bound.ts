import type { Bound, Pair } from "../call/model.ts";
import { stringifyJson } from "../json/text.ts";
import type { Program } from "../wire/origin.ts";
import { headerSecrets } from "./names.ts";

/** What secrets are bound to: a URL's origin, or a program with its own arguments and working folder. */
export const bindingOf = (destination: string | Program): string =>
  typeof destination === "string"
    ? new URL(destination).origin
    : stringifyJson([destination.cwd ?? "", destination.command, ...destination.args]);

export const variableSecrets = (env: Pair[], plain: string[] = []): string[] =>
  env.filter(([name]) => !plain.includes(name)).map(([, value]) => value);

export function boundSecrets({ credentials = {}, headers = [], env = [], token }: Bound, plain?: string[]): string[] {
  const entered = Object.values(credentials).flatMap((each) => [each.token, each.password, each.clientSecret]);
  const all = [...entered, token, ...headerSecrets(headers), ...variableSecrets(env, plain)];
  return all.filter((value): value is string => Boolean(value));
}
