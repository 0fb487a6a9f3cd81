import { stringifyJson } from "../json/text.ts";
import { isObject, type Json } from "../json/value.ts";

const cut = (text: string, room: number) => (text.length > room ? `${text.slice(0, room - 1)}…` : text);

export const quote = (text: string): string => JSON.stringify(cut(text, 80));

/** A value as short JSON for a message. It reads only what it shows, however large the value is. */
export function preview(value: Json, room = 60): string {
  if (typeof value === "string") return JSON.stringify(cut(value, room));
  if (!Array.isArray(value) && !isObject(value)) return cut(stringifyJson(value), 200);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const parts: string[] = [];
  let left = room;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    if (left < 8) return `${open}${[...parts, "…"].join(", ")}${close}`;
    const label = typeof key === "string" ? `${quote(key)}: ` : "";
    const part = label + preview((value as Record<string, Json>)[key] as Json, Math.max(left - label.length - 8, 7));
    parts.push(part);
    left -= part.length + 2;
  }
  return `${open}${parts.join(", ")}${close}`;
}

/** 1234 is "1,234". The first `toLocaleString` would take 10 ms to load the locale's data. */
export const withCommas = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** `plural(2, "fault")` is "2 faults". */
export const plural = (count: number, noun: string, many = `${noun}s`): string =>
  `${withCommas(count)} ${count === 1 ? noun : many}`;

/** "a, b or c". A long list ends in a count of the rest. */
export function listOf(words: string[], joiner: "or" | "and", most = 8): string {
  const shown = words.length > most ? [...words.slice(0, most - 1), `${words.length - most + 1} more`] : words;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${joiner} ${shown.at(-1)}`;
}
