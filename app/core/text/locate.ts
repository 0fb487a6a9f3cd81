import { type Node, parseTree } from "jsonc-parser";
import { pointerKeys } from "../json/pointer.ts";
import { positionAt } from "../json/position.ts";
import type { Position } from "../problem.ts";
import { looksLikeJson } from "./document.ts";
import { loadYaml } from "./yaml.ts";

/** Offsets into the text. `start` and the position are those of the key, where the value has one. */
export type Span = Position & { start: number; end: number };

type Outline = { start: number; end: number; child(key: string): Outline | undefined };

let latest: { text: string; outline: Outline | undefined } | undefined;

/** Where the value at a pointer stands in JSON or YAML text. If the pointer leads nowhere, its nearest ancestor. */
export function locate(text: string, pointer: string): Span | undefined {
  if (latest?.text !== text) latest = { text, outline: looksLikeJson(text) ? outlineJson(text) : outlineYaml(text) };
  let found = latest.outline;
  for (const key of pointerKeys(pointer)) {
    const child = found?.child(key);
    if (!child) break;
    found = child;
  }
  return found && { start: found.start, end: found.end, ...positionAt(text, found.start) };
}

function outlineJson(text: string): Outline | undefined {
  const outline = (whole: Node | undefined, value = whole): Outline | undefined =>
    whole && {
      start: whole.offset,
      end: whole.offset + whole.length,
      child(key) {
        if (value?.type === "array") return outline(value.children?.[Number(key)]);
        const member = value?.children?.findLast((property) => property.children?.[0]?.value === key);
        return outline(member, member?.children?.[1]);
      },
    };
  return outline(parseTree(text));
}

type YamlNode = { from: number; to: number; value: unknown; children: YamlNode[] };

function outlineYaml(text: string): Outline | undefined {
  const top: YamlNode = { from: 0, to: 0, value: undefined, children: [] };
  const open = [top];
  loadYaml(text, {
    lastKeyWins: true,
    listener(event, { position, result }) {
      if (event === "open") {
        open.push({ from: position, to: position, value: undefined, children: [] });
        return;
      }
      const node = Object.assign(open.pop() as YamlNode, { to: position, value: result });
      // The parser first tries each block value as the key of a mapping, which reports that value twice.
      const [only] = node.children;
      open.at(-1)?.children.push(node.children.length === 1 && only && only.value === result ? only : node);
    },
  });

  const outline = (node: YamlNode | undefined, first = node): Outline | undefined => {
    if (!node || !first) return undefined;
    const start = first.from + (/^(\s|#.*)*/.exec(text.slice(first.from, first.from + 4096))?.[0].length ?? 0);
    let end = node.to;
    while (end > start && /\s/.test(text.charAt(end - 1))) end -= 1;
    const child = (key: string) => {
      if (Array.isArray(node.value)) return outline(node.children[Number(key)]);
      const index = node.children.findLastIndex((child, i) => i % 2 === 0 && String(child.value) === key);
      return index === -1 ? undefined : outline(node.children[index + 1], node.children[index]);
    };
    return { start, end, child };
  };
  return outline(top.children.find((document) => document.value !== null));
}
