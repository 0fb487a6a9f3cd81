import { pointerKeys } from "../json/pointer.ts";
import { positionsIn } from "../json/position.ts";
import type { Position } from "../problem.ts";
import { looksLikeJson } from "./document.ts";
import { outlineJson } from "./outline-json.ts";
import { outlineYaml } from "./outline-yaml.ts";

/** Offsets into the text. `start` and the position are those of the key, where the value has one. */
export type Span = Position & { start: number; end: number };

export type TextSpan = { start: number; end: number; child(key: string): TextSpan | undefined };

const read = (text: string) => ({
  text,
  outline: looksLikeJson(text) ? outlineJson(text) : outlineYaml(text),
  positionAt: positionsIn(text),
});

/** The last two texts, since findings go back and forth between a main file and those that it refers to. */
let recent: ReturnType<typeof read>[] = [];

/** Where the value at a pointer stands in JSON or YAML text. If the pointer leads nowhere, its nearest ancestor. */
export function locate(text: string, pointer: string): Span | undefined {
  const file = recent.find((each) => each.text === text) ?? read(text);
  recent = [...new Set([file, ...recent])].slice(0, 2);
  let found = file.outline;
  for (const key of pointerKeys(pointer)) {
    const child = found?.child(key);
    if (!child) break;
    found = child;
  }
  return found && { start: found.start, end: found.end, ...file.positionAt(found.start) };
}
