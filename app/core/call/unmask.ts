// What was stored or shown comes back with masks, and a mask is never sent.
import { Problem } from "../problem.ts";
import { isMasked, MASK } from "../secrets/mask.ts";
import type { Bound, CallSettings } from "./model.ts";

export function refuseMasks(argsText: string, argv: string[] | undefined, bound: Bound, settings: CallSettings): void {
  const { server, variables = {}, program } = settings;
  const places = {
    arguments: [argsText],
    argv,
    "server's address": [server, ...Object.values(variables)],
    "program's command": program && [program.command, ...program.args],
    variables: bound.env?.flat(),
    headers: bound.headers?.flat(),
    credentials: [bound.token, ...Object.values(bound.credentials ?? {}).flatMap(Object.values)],
  };
  const [place] = Object.entries(places).find(([, texts]) => texts?.some(isMasked)) ?? [];
  if (place) throw new Problem(`${MASK} stands in the ${place} where a secret was left out. Enter it again.`);
}

/** An argv that was edited from its `shown` form, with each mask that is left filled from the `real` one. */
export function refillArgv(edited: string[], shown: string[], real: string[]): string[] {
  const flagBefore = (words: string[], at: number) => /^-[^=]*$/.exec(words[at - 1] ?? "")?.[0];
  const unused = new Set(shown.length === real.length ? shown.keys() : []);
  return edited.map((word, at) => {
    if (!isMasked(word)) return word;
    const alike = [...unused].filter((index) => shown[index] === word);
    // A bare mask says nothing of whose it is, so it must still follow the same flag, or be the only one.
    const index =
      alike.find((each) => word !== MASK || flagBefore(shown, each) === flagBefore(edited, at)) ??
      (shown.filter((each) => each === word).length === 1 ? alike[0] : undefined);
    return index !== undefined && unused.delete(index) ? (real[index] as string) : word;
  });
}
