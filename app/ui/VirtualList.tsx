import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { clsx } from "clsx";
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { stepIndex } from "./stepIndex.ts";

type VirtualListProps<Item> = {
  label: string;
  items: readonly Item[];
  keyOf: (item: Item, index: number) => string | number;
  renderItem: (item: Item, index: number) => ReactNode;
  /** A first guess: rows are measured, so they may wrap. */
  rowHeight?: number;
  /** With `onSelect`, clicks and the arrow keys choose a row. */
  selectedIndex?: number;
  onSelect?: (item: Item, index: number) => void;
  /** Keeps the newest row in sight until the user scrolls up. */
  followEnd?: boolean;
  className?: string;
};

const CONTROLS = "a[href], button:enabled, input:enabled, select:enabled";
/** Other controls have a use of their own for the arrow keys. */
const PLAIN_CONTROLS = "a, button:not([aria-haspopup]), [type=checkbox]";

const controlsIn = (row: Element | null | undefined) => [...(row?.querySelectorAll<HTMLElement>(CONTROLS) ?? [])];

/**
 * A windowed list of rows of any height. Rows may hold controls. Tab visits those of one row and then leaves the list,
 * however long it is; the arrow keys lead to the other rows.
 */
export function VirtualList<Item>(props: VirtualListProps<Item>) {
  const { label, items, keyOf, renderItem, rowHeight = 28, selectedIndex = -1, onSelect, followEnd, className } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const [visited, setVisited] = useState(0);
  const current = Math.min(visited, items.length - 1);
  /** The place in its row of the control that is to get the focus after a step. */
  const focusAfterStep = useRef<number>(undefined);
  const rowAt = (index: number) => scroller.current?.querySelector(`[data-index="${index}"]`);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    // The current row may have the focus, so it stays when it is scrolled away.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), current])].sort((a, b) => a - b),
  });

  useLayoutEffect(() => {
    const own = controlsIn(rowAt(current));
    for (const control of controlsIn(scroller.current)) control.tabIndex = own.includes(control) ? 0 : -1;
    if (focusAfterStep.current === undefined) return;
    (own[focusAfterStep.current] ?? own[0] ?? scroller.current)?.focus({ preventScroll: true });
    focusAfterStep.current = undefined;
  });

  useEffect(() => {
    if (selectedIndex < 0) return;
    setVisited(selectedIndex);
    virtualizer.scrollToIndex(selectedIndex);
  }, [virtualizer, selectedIndex]);
  useEffect(() => {
    if (followEnd && atEnd.current && items.length > 0) virtualizer.scrollToIndex(items.length - 1);
  }, [virtualizer, followEnd, items]);

  function onKeyDown(event: KeyboardEvent) {
    const target = event.target as HTMLElement;
    const isOnList = target === event.currentTarget;
    const place = controlsIn(target.closest("[data-index]")).indexOf(target);
    if (event.altKey || !(isOnList || (place >= 0 && target.matches(PLAIN_CONTROLS)))) return;
    const checkbox =
      isOnList && event.key === " " && rowAt(selectedIndex)?.querySelector<HTMLElement>("[type=checkbox]");
    if (checkbox) {
      event.preventDefault();
      return checkbox.click();
    }
    // A list of text alone scrolls with the keys, as any other box does.
    if (!onSelect && controlsIn(scroller.current).length === 0) return;
    const from = isOnList && onSelect ? selectedIndex : current;
    const index = stepIndex(event.key, from, items.length, 10);
    if (index === undefined) return;
    event.preventDefault();
    if (index !== current && !(isOnList && onSelect)) focusAfterStep.current = Math.max(place, 0);
    setVisited(index);
    virtualizer.scrollToIndex(index);
    onSelect?.(items[index] as Item, index);
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: a windowed list needs a sized element between it and its rows
    <div
      ref={scroller}
      role="list"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the arrow keys choose a row
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        atEnd.current = scrollHeight - scrollTop - clientHeight < rowHeight;
      }}
      className={clsx("min-h-0 flex-1 overflow-y-auto -outline-offset-2", className)}
    >
      <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          // biome-ignore lint/a11y/useSemanticElements: as above
          // biome-ignore lint/a11y/useKeyWithClickEvents: the list handles the keys
          <div
            key={keyOf(items[index] as Item, index)}
            ref={virtualizer.measureElement}
            data-index={index}
            role="listitem"
            aria-current={index === selectedIndex || undefined}
            onFocus={() => setVisited(index)}
            onClick={onSelect && (() => onSelect(items[index] as Item, index))}
            className={clsx(
              "absolute inset-x-0",
              index === selectedIndex ? "bg-selected" : onSelect && "cursor-pointer hover:bg-hover",
            )}
            style={{ top: start }}
          >
            {renderItem(items[index] as Item, index)}
          </div>
        ))}
      </div>
    </div>
  );
}
