// Secrets live here, in memory, and nowhere else in the page.
import { create } from "zustand";
import type { Bound } from "../core/call/model.ts";
import { own } from "../core/json/value.ts";
import { boundSecrets } from "../core/secrets/bound.ts";
import { mask } from "../core/secrets/mask.ts";

type Secrets = {
  /** What the user has entered, by the origin or program that it is for. */
  bound: Record<string, Bound>;
  /** Names of environment variables that the user has marked as no secret. */
  plainVariables: string[];
};

export const useSecrets = create<Secrets>(() => ({ bound: {}, plainVariables: [] }));

/** Values that were sent. They stay masked after their field has changed, since replies may still hold them. */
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
  const { bound, plainVariables } = useSecrets.getState();
  return [...sent, ...Object.values(bound).flatMap((each) => boundSecrets(each, plainVariables))];
}

export const maskText = (text: string): string => mask(text, secretValues());

/** What is entered for an origin or program, unfinished rows included. */
export const useBound = (binding: string | undefined): Bound =>
  useSecrets(({ bound }) => (binding === undefined ? undefined : own(bound, binding))) ?? {};
