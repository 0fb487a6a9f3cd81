import { exactNames, plainQuery } from "../../core/explore/exact-names.ts";
import type { SourceOutline, ToolEntry } from "../../workers/documents/open.ts";

export type Entry = { kind: "tool"; name: string; tool: ToolEntry } | { kind: "schema"; name: string };

export type Section = { title: string; entries: Entry[] };

/** A section's heading, or one of its entries. */
export type ListRow = {
  section: Section;
  entry?: Entry;
  index: number /** In its section. */;
  position: number;
  top: number;
  height: number;
};

export const ROW_HEIGHT = 28;
/** An operation has a second line for its route. */
const OPERATION_HEIGHT = 40;

export const TOOL_NOUNS: Record<SourceOutline["kind"], string> = {
  openapi: "operation",
  mcp: "tool",
  mtp: "command",
  schema: "tool",
};

export const toolsTitle = (kind: SourceOutline["kind"]) =>
  `${TOOL_NOUNS[kind].replace(/^./, (first) => first.toUpperCase())}s`;

/** Tools by group, in the order in which the groups first appear, and then the named schemas. */
export function sectionsOf({ kind, tools, schemas }: Pick<SourceOutline, "kind" | "tools" | "schemas">): Section[] {
  const groups = new Map<string | undefined, Entry[]>();
  for (const tool of tools) {
    const entries = groups.get(tool.group) ?? [];
    entries.push({ kind: "tool", name: tool.id, tool });
    groups.set(tool.group, entries);
  }
  const ungrouped = groups.size > 1 ? "Other" : toolsTitle(kind);
  const sections = [...groups].map(([group, entries]): Section => ({ title: group ?? ungrouped, entries }));
  return [...sections, { title: "Schemas", entries: schemas.map((name) => ({ kind: "schema", name })) }];
}

/** Keeps the entries that hold every word of `filter`. An entry with exactly that name or route comes first, and its section too. */
export function filterSections(sections: Section[], filter: string, keep: (entry: Entry) => boolean): Section[] {
  const wanted = plainQuery(filter);
  const words = wanted.split(" ");
  const matches = (entry: Entry) => {
    const text = searchTextOf(entry);
    return words.every((word) => text.includes(word));
  };
  const isExact = (entry: Entry | undefined) =>
    entry !== undefined && exactNames(entry.kind === "tool" ? entry.tool : { id: entry.name }).includes(wanted);

  const kept = sections.map(({ title, entries }) => {
    const scoped = entries.filter(keep);
    return { title, entries: wanted ? firstThose(scoped.filter(matches), isExact) : scoped };
  });
  const filled = kept.filter(({ entries }) => entries.length > 0);
  return wanted ? firstThose(filled, ({ entries }) => isExact(entries[0])) : filled;
}

export function rowsOf(sections: Section[]): ListRow[] {
  const rows: ListRow[] = [];
  let top = 0;
  for (const section of sections) {
    [undefined, ...section.entries].forEach((entry, position) => {
      const height = entry?.kind === "tool" && entry.tool.method ? OPERATION_HEIGHT : ROW_HEIGHT;
      rows.push({ section, entry, index: rows.length, position, top, height });
      top += height;
    });
  }
  return rows;
}

export const rowsWithin = (rows: ListRow[], from: number, to: number): ListRow[] =>
  rows.filter(({ top, height }) => top + height > from && top < to);

function searchTextOf(entry: Entry): string {
  if (entry.kind === "schema") return entry.name.toLowerCase();
  const { id, method = "", path = "", title = "", group = "" } = entry.tool;
  return `${id} ${method} ${path} ${title} ${group}`.toLowerCase();
}

const firstThose = <Item>(items: Item[], test: (item: Item) => boolean): Item[] => [
  ...items.filter(test),
  ...items.filter((item) => !test(item)),
];
