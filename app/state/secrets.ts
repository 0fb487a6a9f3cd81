// What the page knows to be secret.
import type { Bound } from "../core/call/model.ts";
import { own } from "../core/json/value.ts";
import { boundSecrets } from "../core/secrets/bound.ts";
import type { Marks } from "../core/secrets/classify.ts";
import { Masker } from "../core/secrets/masker.ts";
import { secretsOf } from "../core/wire/origin-secrets.ts";
import { openedOrigins, useSecrets } from "./secret-store.ts";

export { useSecrets };

/** Values that were sent or issued. They stay masked after their field has changed, since replies may still hold them. */
const sent = new Set<string>();

export function rememberSecrets(values: string[]): void {
  for (const value of values) sent.add(value);
}

export function forgetSecrets(values: string[]): void {
  for (const value of values) sent.delete(value);
}

export function changeBound(binding: string, change: (bound: Bound) => Bound): void {
  useSecrets.setState(({ bound }) => ({ bound: { ...bound, [binding]: change(own(bound, binding) ?? {}) } }));
}

export function secretValues(): string[] {
  const { bound, plainVariables, marks } = useSecrets.getState();
  const headerMarks = allMarks(marks);
  const ofOrigins = [...openedOrigins.values()].flatMap((origin) => secretsOf(origin, plainVariables));
  return [
    ...sent,
    ...ofOrigins,
    ...Object.values(bound).flatMap((each) => boundSecrets(each, plainVariables, headerMarks)),
  ];
}

export const marksOf = (sourceId: string): Marks | undefined => own(useSecrets.getState().marks, sourceId);

/** Headers are entered for an origin, which sources may share. Where their marks differ, `secret` wins. */
export function allMarks(bySource = useSecrets.getState().marks): Marks {
  const entries = Object.values(bySource).flatMap((marks) => Object.entries(marks));
  return Object.fromEntries(entries.sort(([, a], [, b]) => a.localeCompare(b)));
}

export const pageMasker = (sourceId?: string): Masker =>
  new Masker(secretValues(), sourceId === undefined ? undefined : marksOf(sourceId));

/** Hides the secrets that are known by now. */
export const maskText = (text: string): string => pageMasker().known(text);

/** What is entered for an origin or program, unfinished rows included. */
export const useBound = (binding: string | undefined): Bound =>
  useSecrets(({ bound }) => (binding === undefined ? undefined : own(bound, binding))) ?? {};
