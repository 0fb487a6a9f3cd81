import { useVirtualizer } from "@tanstack/react-virtual";
import { clsx } from "clsx";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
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

/** A windowed list of rows of any height. Rows may hold buttons. */
export function VirtualList<Item>(props: VirtualListProps<Item>) {
  const { label, items, keyOf, renderItem, rowHeight = 28, selectedIndex = -1, onSelect, followEnd, className } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  });

  useEffect(() => {
    if (selectedIndex >= 0) virtualizer.scrollToIndex(selectedIndex);
  }, [virtualizer, selectedIndex]);
  useEffect(() => {
    if (followEnd && atEnd.current && items.length > 0) virtualizer.scrollToIndex(items.length - 1);
  }, [virtualizer, followEnd, items]);

  function onKeyDown(event: KeyboardEvent) {
    const index = stepIndex(event.key, selectedIndex, items.length, 10);
    if (!onSelect || index === undefined || event.target !== event.currentTarget) return;
    event.preventDefault();
    onSelect(items[index] as Item, index);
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
