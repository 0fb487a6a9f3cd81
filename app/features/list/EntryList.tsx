import { useVirtualizer, type VirtualItem } from "@tanstack/react-virtual";
import { clsx } from "clsx";
import { type KeyboardEvent, type Ref, useCallback, useEffect, useId, useImperativeHandle, useRef } from "react";
import { navigate, useSelection } from "../../state/selection.ts";
import { stepIndex } from "../../ui/stepIndex.ts";
import { EntryOption } from "./EntryOption.tsx";
import type { Entry, ListRow, Section } from "./entries.ts";

const HEADING_HEIGHT = 28;
const PAGE_ROWS = 12;

const heightOf = (row: ListRow | undefined) =>
  !row?.entry ? HEADING_HEIGHT : row.entry.kind === "tool" && row.entry.tool.method ? 40 : 28;

export function chooseEntry(entry: Entry, replace = false): void {
  const { tab, tool } = useSelection.getState();
  // Going from tool to tool keeps the tab, so that their inputs or sources can be read in turn.
  const target = entry.kind === "tool" ? { tool: entry.name, tab: tool && tab } : { schema: entry.name };
  navigate(target, { replace });
}

type EntryListProps = {
  sourceId: string;
  rows: ListRow[] /** What chose the rows. A new one starts from the top. */;
  query: string;
  ref: Ref<{ focus(): void }>;
};

export function EntryList({ sourceId, rows, query, ref }: EntryListProps) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  useImperativeHandle(ref, () => ({ focus: () => scroller.current?.focus() }));
  const { tool, schema } = useSelection();
  const selected = rows.findIndex(({ entry }) => entry && entry.name === (entry.kind === "tool" ? tool : schema));

  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => heightOf(rows[index]),
    // biome-ignore lint/correctness/useExhaustiveDependencies: a new function makes it lay the new rows out
    getItemKey: useCallback((index: number) => index, [rows]),
    scrollPaddingStart: HEADING_HEIGHT,
    overscan: 4,
  });
  const shown = useRef(query);
  useEffect(() => {
    if (query !== shown.current && query.trim() !== "") virtualizer.scrollToOffset(0);
    else if (selected >= 0) virtualizer.scrollToIndex(selected);
    shown.current = query;
  }, [virtualizer, selected, query]);

  function onKeyDown(event: KeyboardEvent) {
    const next = event.altKey ? undefined : stepIndex(event.key, selected, rows.length, PAGE_ROWS);
    if (next === undefined) return;
    event.preventDefault();
    const entry = rows[next]?.entry ?? rows[next < selected && next > 0 ? next - 1 : next + 1]?.entry;
    if (entry) chooseEntry(entry, selected >= 0);
  }

  const items = virtualizer.getVirtualItems();
  const offset = virtualizer.scrollOffset ?? 0;
  const topSection = rows[items.find((item) => item.end > offset)?.index ?? 0]?.section;
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <div
        ref={scroller}
        role="listbox"
        aria-label="Tools and schemas"
        aria-activedescendant={items.some((item) => item.index === selected) ? `${id}${selected}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        className={clsx("group/list min-h-0 flex-1 overflow-y-auto", selected >= 0 && "outline-none")}
      >
        <div className="relative mb-2" style={{ height: virtualizer.getTotalSize() }}>
          {bySection(items, rows).map(([section, members]) => (
            // biome-ignore lint/a11y/useSemanticElements: a listbox holds groups, not fieldsets
            <div
              key={`${section.entries[0]?.kind} ${section.entries[0]?.name}`}
              role="group"
              aria-label={section.title}
            >
              {members.map(({ index, start, size }) => {
                const { entry, position } = rows[index] as ListRow;
                if (!entry) return <Heading key={index} section={section} top={start} />;
                return (
                  <EntryOption
                    key={index}
                    id={`${id}${index}`}
                    sourceId={sourceId}
                    entry={entry}
                    selected={index === selected}
                    position={position}
                    siblings={section.entries.length}
                    top={start}
                    height={size}
                    onChoose={chooseEntry}
                  />
                );
              })}
            </div>
          ))}
        </div>
      </div>
      {offset > 0 && topSection && <Heading section={topSection} top={0} pinned />}
    </div>
  );
}

function bySection(items: VirtualItem[], rows: ListRow[]): [Section, VirtualItem[]][] {
  const sections = new Map<Section, VirtualItem[]>();
  for (const item of items) {
    const section = rows[item.index]?.section;
    if (section) sections.set(section, [...(sections.get(section) ?? []), item]);
  }
  return [...sections];
}

function Heading({ section, top, pinned }: { section: Section; top: number; pinned?: boolean }) {
  return (
    <div
      aria-hidden
      className={clsx(
        "section-title absolute left-0 flex items-center gap-1.5 bg-canvas px-3 pt-1",
        pinned ? "pointer-events-none right-2.5" : "right-0",
      )}
      style={{ top, height: HEADING_HEIGHT }}
    >
      <span className="truncate">{section.title}</span>
      <span className="font-normal tabular-nums">{section.entries.length.toLocaleString("en")}</span>
    </div>
  );
}
