import { clsx } from "clsx";
import { type KeyboardEvent, type Ref, useEffect, useEffectEvent, useId, useImperativeHandle, useRef } from "react";
import { withCommas } from "../../core/text/phrases.ts";
import { navigate, useSelection } from "../../state/view/selection.ts";
import { stepIndex } from "../../ui/stepIndex.ts";
import { useScrollView } from "../../ui/useScrollView.ts";
import { EntryOption } from "./EntryOption.tsx";
import { type Entry, type ListRow, ROW_HEIGHT, rowsWithin, type Section } from "./entries.ts";

const PAGE_ROWS = 12;
/** In pixels. */
const OVERSCAN = 120;

export function chooseEntry(entry: Entry, replace = false): void {
  const { tab, tool, side } = useSelection.getState();
  // Going from tool to tool keeps the tab, so that their inputs or sources can be read in turn.
  const target =
    entry.kind === "tool" ? { tool: entry.name, tab: tool && tab, side: tool && side } : { schema: entry.name };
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
  const { scroller, view, bringIntoView } = useScrollView();
  useImperativeHandle(ref, () => ({ focus: () => scroller.ref.current?.focus() }));
  const { tool, schema } = useSelection();
  const selected = rows.findIndex(({ entry }) => entry && entry.name === (entry.kind === "tool" ? tool : schema));

  const shown = useRef(query);
  const follow = useEffectEvent((index: number, wanted: string) => {
    const row = rows[index];
    if (wanted !== shown.current && wanted.trim() !== "") bringIntoView(0, 0);
    else if (row) bringIntoView(row.top - ROW_HEIGHT /* under the pinned heading */, row.top + row.height);
    shown.current = wanted;
  });
  useEffect(() => follow(selected, query), [selected, query]);

  function onKeyDown(event: KeyboardEvent) {
    const next = event.altKey ? undefined : stepIndex(event.key, selected, rows.length, PAGE_ROWS);
    if (next === undefined) return;
    event.preventDefault();
    const entry = rows[next]?.entry ?? rows[next < selected && next > 0 ? next - 1 : next + 1]?.entry;
    if (entry) chooseEntry(entry, selected >= 0);
  }

  const last = rows.at(-1);
  const height = last ? last.top + last.height : 0;
  const offset = Math.max(0, Math.min(view.top, height - view.height));
  const items = rowsWithin(rows, offset - OVERSCAN, offset + view.height + OVERSCAN);
  const topSection = items.find((row) => row.top + row.height > offset)?.section;
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <div
        {...scroller}
        role="listbox"
        aria-label="Tools and schemas"
        aria-activedescendant={items.some((item) => item.index === selected) ? `${id}${selected}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        className={clsx("group/list min-h-0 flex-1 overflow-y-auto", selected >= 0 && "outline-none")}
      >
        <div className="relative mb-2" style={{ height }}>
          {bySection(items).map(([section, members]) => (
            // biome-ignore lint/a11y/useSemanticElements: a listbox holds groups, not fieldsets
            <div
              key={`${section.entries[0]?.kind} ${section.entries[0]?.name}`}
              role="group"
              aria-label={section.title}
            >
              {members.map(({ index, entry, position, top, height }) => {
                if (!entry) return <Heading key={index} section={section} top={top} />;
                return (
                  <EntryOption
                    key={index}
                    id={`${id}${index}`}
                    sourceId={sourceId}
                    entry={entry}
                    selected={index === selected}
                    position={position}
                    siblings={section.entries.length}
                    top={top}
                    height={height}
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

function bySection(rows: ListRow[]): [Section, ListRow[]][] {
  const sections = new Set(rows.map(({ section }) => section));
  return [...sections].map((section) => [section, rows.filter((row) => row.section === section)]);
}

function Heading({ section, top, pinned }: { section: Section; top: number; pinned?: boolean }) {
  return (
    <div
      aria-hidden
      className={clsx(
        "section-title absolute left-0 flex items-center gap-1.5 bg-canvas px-3 pt-1",
        pinned ? "pointer-events-none right-2.5" : "right-0",
      )}
      style={{ top, height: ROW_HEIGHT }}
    >
      <span className="truncate">{section.title}</span>
      <span className="font-normal tabular-nums">{withCommas(section.entries.length)}</span>
    </div>
  );
}
