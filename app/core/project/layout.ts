// A changed project as text in the file's own layout, so that version control shows the change and nothing else.
import { type Node, parseTree } from "jsonc-parser";
import { stringifyJson } from "../json/text.ts";
import { isObject, type Json, own } from "../json/value.ts";

type Style = { text: string; step: string; lineEnd: string };

const childrenOf = (value: Json): [string, Json][] =>
  Object.entries(value ?? {}).filter(([, each]) => each !== undefined);

/** `text` is the JSON of `before`. */
export function inLayoutOf(text: string, before: Json, after: Json): string {
  const root = parseTree(text);
  const style = { text, step: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ", lineEnd: text.includes("\r\n") ? "\r\n" : "\n" };
  if (!root) return `${fresh(style, after, "")}${style.lineEnd}`;
  return text.slice(0, root.offset) + rewrite(style, root, before, after) + text.slice(root.offset + root.length);
}

const fresh = ({ step, lineEnd }: Style, value: Json, indent: string): string =>
  stringifyJson(value, 2).replace(/\n( *)/g, (_, spaces: string) => lineEnd + indent + step.repeat(spaces.length / 2));

function rewrite(style: Style, node: Node, before: Json, after: Json): string {
  const { text, step, lineEnd } = style;
  const end = node.offset + node.length;
  if (stringifyJson(before) === stringifyJson(after)) return text.slice(node.offset, end);
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", node.offset) + 1, node.offset))?.[0] ?? "";
  const isList = Array.isArray(before) && Array.isArray(after);
  const nodes = node.children ?? [];
  const [first, second] = nodes;
  const last = nodes.at(-1);
  const children = childrenOf(after);
  if (!(isList || (isObject(before) && isObject(after))) || !first || !last || children.length === 0)
    return fresh(style, after, indent);

  const lead = text.slice(node.offset + 1, first.offset);
  const isInline = !lead.includes("\n");
  const gap = second ? text.slice(first.offset + first.length, second.offset) : isInline ? ", " : `,${lead}`;
  const added = (value: Json) =>
    isInline ? stringifyJson(value) : fresh(style, value, lead.split(lineEnd).at(-1) ?? indent + step);
  const parts = isList ? items(style, nodes, before, after, added) : fields(style, nodes, before, children, added);
  return text.slice(node.offset, first.offset) + parts.join(gap) + text.slice(last.offset + last.length, end);
}

type Add = (value: Json) => string;

/** An item that moved keeps its text. */
function items(style: Style, nodes: Node[], before: Json[], after: Json[], added: Add): string[] {
  const places = new Map(before.map((item, at) => [stringifyJson(item), at]));
  return after.map((item, index) => {
    const at = places.get(stringifyJson(item)) ?? (before.length === after.length ? index : -1);
    return nodes[at] ? rewrite(style, nodes[at], before[at] ?? null, item) : added(item);
  });
}

function fields(style: Style, nodes: Node[], before: Json, children: [string, Json][], added: Add): string[] {
  const byKey = new Map(nodes.map((property) => [property.children?.[0]?.value, property]));
  return children.map(([key, value]) => {
    const property = byKey.get(key);
    const node = property?.children?.[1];
    if (!property || !node) return `${stringifyJson(key)}: ${added(value)}`;
    return (
      style.text.slice(property.offset, node.offset) +
      rewrite(style, node, own(before as Record<string, Json>, key) ?? null, value)
    );
  });
}
