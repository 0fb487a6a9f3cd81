import type { Json } from "../../json/value.ts";
import { viewOfSchema } from "../../schema/standalone.ts";
import { tellingJsonType } from "../names.ts";
import { rowOf } from "../row.ts";
import { type Expansion, treeOf } from "../tree.ts";

export const OPEN: Expansion = { levels: Infinity, toggled: new Map(), filter: "" };

/** A schema's visible rows, one to a line: `+` marks a closed row, and chips stand in braces. */
export function printTree(schema: Json, expansion: Partial<Expansion> = {}): string[] {
  const view = viewOfSchema(schema);
  return treeOf(view, { ...OPEN, ...expansion }).visible.map((visible) => {
    const row = rowOf(view, visible);
    const { depth, expanded, label, type, flags, chips, broken } = row;
    const words = [
      `${label}:`,
      type,
      tellingJsonType(row),
      ...flags,
      ...chips.map((chip) => `{${chip}}`),
      broken,
      expanded === false && "+",
    ];
    return "  ".repeat(depth) + words.filter(Boolean).join(" ");
  });
}
