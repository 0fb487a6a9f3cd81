import { isObject, type Json, own } from "./value.ts";

export type Path = (string | number)[];

const escapeKey = (key: string) =>
  key.includes("~") || key.includes("/") ? key.replaceAll("~", "~0").replaceAll("/", "~1") : key;

export function childPointer(pointer: string, ...path: Path): string {
  let result = pointer;
  for (const key of path) result += `/${typeof key === "number" ? key : escapeKey(key)}`;
  return result;
}

export const pointerKeys = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => (key.includes("~") ? key.replaceAll("~1", "/").replaceAll("~0", "~") : key));

export function childOf(value: Json | undefined, key: string): Json | undefined {
  if (Array.isArray(value)) return /^(0|[1-9]\d*)$/.test(key) ? value[Number(key)] : undefined;
  return isObject(value) ? own(value, key) : undefined;
}

export const valueAt = (root: Json | undefined, pointer: string): Json | undefined =>
  pointerKeys(pointer).reduce(childOf, root);
