import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useEffectEvent, useId, useState } from "react";
import { Notice } from "./Notice.tsx";
import { stepIndex } from "./stepIndex.ts";
import { ROW_HEIGHT, TreeItem } from "./TreeItem.tsx";
import { useRowWindow } from "./useRowWindow.ts";
import { type LoadRows, type TreeRow, useTreeRows } from "./useTreeRows.ts";

type TreeProps<Row extends TreeRow> = {
  label: string;
  /** Memoise it: a new function means that the rows have changed. The old ones stay until the new arrive. */
  load: LoadRows<Row>;
  /** One line, laid out as a flex row after the indent and the arrow. */
  renderRow: (row: Row) => ReactNode;
  onToggle: (row: Row, index: number) => void;
  selectedKey?: string;
  /** A click, or a move by keyboard. */
  onSelect?: (row: Row, index: number) => void;
  /** Enter or a double click. Without it, Enter toggles. */
  onActivate?: (row: Row, index: number) => void;
  /** Each new object scrolls to that row and puts the keyboard there. */
  reveal?: { index: number };
  rowClassName?: (row: Row) => string | false | undefined;
  /** Shown when there are no rows. */
  empty?: ReactNode;
};

/** A windowed tree whose visible nodes are flattened into rows elsewhere, usually in a worker. */
export function Tree<Row extends TreeRow>(props: TreeProps<Row>) {
  const { label, load, renderRow, onToggle, selectedKey, onSelect, onActivate, reveal, rowClassName, empty } = props;
  const id = useId();
  const { total, failure, current, rowAt, fetchRow, show } = useTreeRows(load);
  const { scroller, start, end, pageSize, scrollTo } = useRowWindow(total ?? 0, ROW_HEIGHT);
  const [cursor, setCursor] = useState(0);
  const active = Math.min(cursor, (total ?? 1) - 1);
  useEffect(() => show(start, end), [show, start, end]);

  // The row to reveal may exist only in rows that are still on their way.
  const [revealed, setRevealed] = useState<typeof reveal>();
  const goTo = useEffectEvent((target: { index: number }) => {
    setRevealed(target);
    setCursor(target.index);
    scrollTo(target.index);
  });
  useEffect(() => {
    if (current && reveal && reveal !== revealed) goTo(reveal);
  }, [current, reveal, revealed]);

  async function moveTo(index: number) {
    setCursor(index);
    scrollTo(index);
    const row = rowAt(index) ?? (await fetchRow(index));
    if (row) onSelect?.(row, index);
  }

  function parentOf(row: Row): number {
    if (row.parentIndex !== undefined) return row.parentIndex;
    let index = active;
    while ((rowAt(index)?.depth ?? -1) >= row.depth) index--;
    return index;
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget || event.altKey || event.ctrlKey || event.metaKey) return;
    const row = rowAt(active);
    const next = stepIndex(event.key, active, total ?? 0, pageSize);
    if (next !== undefined) void moveTo(next);
    else if (!row) return;
    else if (event.key === "ArrowRight") {
      if (row.expanded === false) onToggle(row, active);
      else if (row.expanded && active + 1 < (total ?? 0)) void moveTo(active + 1);
    } else if (event.key === "ArrowLeft") {
      if (row.expanded) onToggle(row, active);
      else if (parentOf(row) >= 0) void moveTo(parentOf(row));
    } else if (event.key === "Enter" && onActivate) onActivate(row, active);
    else if (event.key === "Enter" || event.key === " ") {
      onSelect?.(row, active);
      if (row.expanded !== undefined) onToggle(row, active);
    } else return;
    event.preventDefault();
  }

  function onClick(event: MouseEvent, row: Row, index: number) {
    setCursor(index);
    const target = event.target as Element;
    if (target.closest("button, a")) return;
    const onArrow = target.closest("[data-arrow]") !== null;
    if (!onArrow) onSelect?.(row, index);
    // A first click on an open row only selects it, so that reading about a field does not fold it.
    const folds = row.expanded && (onArrow || (event.detail < 2 && (row.key === selectedKey || !onSelect)));
    if (folds || row.expanded === false) onToggle(row, index);
  }

  const items: ReactNode[] = [];
  for (let index = start; index < end; index++) {
    const row = rowAt(index);
    if (!row) continue;
    items.push(
      <TreeItem
        key={row.key}
        id={`${id}${index}`}
        row={row}
        index={index}
        selected={row.key === selectedKey}
        active={index === active}
        tint={rowClassName?.(row)}
        onClick={(event) => onClick(event, row, index)}
        onDoubleClick={() => onActivate?.(row, index)}
      >
        {renderRow(row)}
      </TreeItem>,
    );
  }

  return (
    <>
      {failure && (
        <Notice tone="danger" className="m-2">
          {failure}
        </Notice>
      )}
      {total === 0 && empty}
      <div
        {...scroller}
        role="tree"
        aria-label={label}
        aria-busy={items.length === 0}
        aria-activedescendant={active >= start && active < end && rowAt(active) ? `${id}${active}` : undefined}
        tabIndex={0}
        hidden={total === 0}
        onKeyDown={onKeyDown}
        className="group/tree min-h-0 flex-1 overflow-y-auto overflow-x-hidden outline-none"
      >
        <div className="relative overflow-clip" style={{ height: (total ?? 0) * ROW_HEIGHT }}>
          {items}
        </div>
      </div>
    </>
  );
}
