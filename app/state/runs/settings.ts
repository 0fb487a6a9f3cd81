// What shapes a call besides its arguments. All of it outlasts a restart, but for the secrets.
import { useMemo } from "react";
import type { Bound, CallSettings, Pair } from "../../core/call/model.ts";
import { settingsOfOrigin } from "../../core/call/settings.ts";
import type { Choices } from "../../core/history/sent.ts";
import { isBound, isChoices } from "../../core/history/shapes.ts";
import { mapValues, own } from "../../core/json/value.ts";
import { bindingOf, refillSecrets, replaceSecrets } from "../../core/secrets/bound.ts";
import { replaceSecretsInUrl, replaceSecretWords } from "../../core/secrets/inline.ts";
import { MASK } from "../../core/secrets/mask.ts";
import { mapStrings } from "../../core/secrets/strings.ts";
import { variableSecrets } from "../../core/secrets/variables.ts";
import type { SourceOrigin } from "../../core/wire/origin.ts";
import { createOnUse, once } from "../on-use.ts";
import { allMarks, changeBound, forgetSecrets, marksOf, pageMasker, rememberSecrets, useSecrets } from "../secrets.ts";
import { findSource, useSources } from "../sources/sources.ts";
import { collection } from "../store/store.ts";
import { clearMarks, startMarks } from "./marks.ts";
import { toolKey } from "./runs.ts";

/** The server, its variables and the program by source id, and the rest by `toolKey`. */
const useChoices = createOnUse<Record<string, Choices>>({}, () => startSettings());

const storedChoices = collection<Choices>("settings", 1, isChoices);
const storedBound = collection<Bound>("destinations", 1, isBound);
const storedPlain = collection<true>("plain-variables");

export const originOf = (sourceId: string): SourceOrigin | undefined => findSource(sourceId)?.origin;

export function choicesOf(sourceId: string, toolId: string): Choices {
  const choices = useChoices.getState();
  return { ...own(choices, sourceId), ...own(choices, toolKey(sourceId, toolId)) };
}

/** As they may be stored. */
export function maskChoices(choices: Choices): Choices {
  const { server, program, argv } = choices;
  const masked = {
    ...choices,
    server: server && replaceSecretsInUrl(server, () => MASK),
    program: program && { ...program, args: replaceSecretWords(program.args, () => MASK) },
    argv: argv && replaceSecretWords(argv, () => MASK, "field", allMarks()),
  };
  return mapStrings(masked, pageMasker().known);
}

function choose(key: string, change: Choices): void {
  const choices = { ...own(useChoices.getState(), key), ...change };
  useChoices.setState({ [key]: choices });
  storedChoices.put(key, maskChoices(choices));
}

export const chooseForSource = (sourceId: string, change: Pick<Choices, "server" | "variables" | "program">) =>
  choose(sourceId, change);

export const chooseForTool = (
  sourceId: string,
  toolId: string,
  change: Pick<Choices, "mediaType" | "accept" | "argv">,
) => choose(toolKey(sourceId, toolId), change);

/** Changes what is entered for an origin or program. Names, and values that are no secret, outlast a restart. */
export function enterFor(binding: string, change: (bound: Bound) => Bound): void {
  changeBound(binding, change);
  const { bound, plainVariables } = useSecrets.getState();
  const blanked = replaceSecrets(own(bound, binding) ?? {}, () => "", plainVariables, allMarks());
  const hide = pageMasker().known;
  if (hide(binding) === binding) storedBound.put(binding, mapStrings(blanked, hide));
}

export function markPlain(name: string, plain: boolean): void {
  const others = useSecrets.getState().plainVariables.filter((each) => each !== name);
  useSecrets.setState({ plainVariables: plain ? [...others, name] : others });
  if (plain) storedPlain.put(name, true);
  else storedPlain.remove(name);
  const valuesIn = (env: Pair[] = []) =>
    env.filter(([each]) => each === name).flatMap(([, value]) => variableSecrets(name, value));
  const { sources } = useSources.getState();
  const values = sources.flatMap(({ origin }) =>
    valuesIn("program" in origin ? Object.entries(origin.program.env ?? {}) : []),
  );
  const entered = Object.entries(useSecrets.getState().bound).filter(([, { env }]) => valuesIn(env).length > 0);
  (plain ? forgetSecrets : rememberSecrets)([...values, ...entered.flatMap(([, { env }]) => valuesIn(env))]);
  for (const [binding] of entered) enterFor(binding, (bound) => bound);
}

/** A row whose secret was not entered again after a restart is not sent. */
const filledRows = (rows?: Pair[]) => rows?.filter(([name, value]) => name !== "" && value !== "");

/** The headers that a description was fetched with were entered for its origin, so calls to that origin get them too. */
function withSourceHeaders(bound: Record<string, Bound>, origin: SourceOrigin | undefined): Record<string, Bound> {
  if (origin?.kind !== "url" || !URL.canParse(origin.url)) return bound;
  const binding = bindingOf(new URL(origin.url));
  const entered = own(bound, binding);
  const rows = filledRows(entered?.headers) ?? [];
  const isFree = ([name, value]: Pair) =>
    !value.includes(MASK) && !rows.some(([other]) => other.toLowerCase() === name.toLowerCase());
  return {
    ...bound,
    [binding]: { ...entered, headers: [...Object.entries(origin.headers ?? {}).filter(isFree), ...rows] },
  };
}

export function settingsFor(sourceId: string, toolId: string): CallSettings {
  const origin = originOf(sourceId);
  const { bound, plainVariables } = useSecrets.getState();
  return {
    ...choicesOf(sourceId, toolId),
    ...settingsOfOrigin(origin),
    bound: mapValues(withSourceHeaders(bound, origin), (each) => ({
      ...each,
      headers: filledRows(each.headers),
      env: filledRows(each.env),
    })),
    plainVariables,
    marks: marksOf(sourceId),
  };
}

/** The same object for as long as nothing in it changes. */
export function useSettings(sourceId: string, toolId: string): CallSettings {
  const inputs = [
    useChoices((choices) => own(choices, sourceId)),
    useChoices((choices) => own(choices, toolKey(sourceId, toolId))),
    useSources(() => originOf(sourceId)),
    useSecrets(),
  ];
  return useMemo(() => settingsFor(sourceId, toolId), [sourceId, toolId, ...inputs]);
}

/** What the user has changed in the meantime wins over what was stored. */
export const startSettings: () => Promise<void> = once(async () => {
  storedChoices.watch((key, choices = {}) => useChoices.setState({ [key]: choices }));
  storedBound.watch((binding, stored = {}) => changeBound(binding, (entered) => refillSecrets(stored, entered)));
  const [choices, bound, plain] = await Promise.all([
    storedChoices.list(),
    storedBound.list(),
    storedPlain.list(),
    startMarks(),
  ]);
  useChoices.setState((changed) => ({ ...Object.fromEntries(choices), ...changed }));
  useSecrets.setState((entered) => ({
    bound: { ...Object.fromEntries(bound), ...entered.bound },
    plainVariables: [...plain.map(([name]) => name), ...entered.plainVariables],
  }));
});

/** Resolves to what undoes it. */
export async function clearSettings(): Promise<() => Promise<unknown>> {
  await startSettings();
  const [choices, before] = [useChoices.getState(), useSecrets.getState()];
  useChoices.setState({}, true);
  useSecrets.setState({ bound: {}, plainVariables: [], marks: {} });
  const taken = await Promise.all([storedChoices.clear(), storedBound.clear(), storedPlain.clear(), clearMarks()]);
  return () => {
    useChoices.setState((since) => ({ ...choices, ...since }));
    useSecrets.setState(({ bound, plainVariables, marks }) => ({
      bound: { ...before.bound, ...bound },
      plainVariables: [...before.plainVariables, ...plainVariables],
      marks: { ...before.marks, ...marks },
    }));
    return Promise.all(taken.map((putBack) => putBack()));
  };
}
