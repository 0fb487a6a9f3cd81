import type { TextSpan } from "./locate.ts";
import { loadYaml } from "./yaml.ts";

type YamlNode = { from: number; to: number; value: unknown; children: YamlNode[]; keys?: Map<string, number> };

export function outlineYaml(text: string): TextSpan | undefined {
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

  const outline = (node: YamlNode | undefined, first = node): TextSpan | undefined => {
    if (!node || !first) return undefined;
    const start = first.from + (/^(\s|#.*)*/.exec(text.slice(first.from, first.from + 4096))?.[0].length ?? 0);
    let end = node.to;
    while (end > start && /\s/.test(text.charAt(end - 1))) end -= 1;
    const child = (key: string) => {
      if (Array.isArray(node.value)) return outline(node.children[Number(key)]);
      node.keys ??= new Map(node.children.flatMap(({ value }, i) => (i % 2 === 0 ? [[String(value), i]] : [])));
      const index = node.keys.get(key);
      return index === undefined ? undefined : outline(node.children[index + 1], node.children[index]);
    };
    return { start, end, child };
  };
  return outline(top.children.find((document) => document.value !== null));
}
