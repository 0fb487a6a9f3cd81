// A project file holds no secret. Any string in it may name an environment variable as `${env:NAME}`.

import { Problem } from "../problem.ts";
import { mapStrings } from "../secrets/strings.ts";

/** By the name of the variable. */
export type Values = Record<string, string>;

/** With a second dollar sign before it, it is plain text. */
const REFERENCE = /\$(\$?)\{env:(\w+)\}/g;

export const referenceTo = (name: string): string => `\${env:${name}}`;

export const escapeReferences = (text: string): string => text.replace(/\$\{env:\w+\}/g, "$$$&");

export function expandVariables<T>(data: T, lookUp: (name: string) => string | undefined): T {
  return mapStrings(data, (text) =>
    text.replace(REFERENCE, (reference, escaped: string, name: string) => {
      const value = escaped ? reference.slice(1) : lookUp(name);
      if (value === undefined) throw new Problem(`The environment variable ${name} is not set.`);
      return value;
    }),
  );
}

export function variablesIn(data: unknown): string[] {
  const names = new Set<string>();
  expandVariables(data, (name) => {
    names.add(name);
    return "";
  });
  return [...names];
}
