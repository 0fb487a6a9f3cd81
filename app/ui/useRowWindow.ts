import { useCallback, useLayoutEffect, useRef, useState } from "react";

/** Browsers cap an element's height, so beyond this one pixel of scrolling stands for several of rows. */
const TALLEST = 8_000_000;
const OVERSCAN = 8;

/** Windows rows of one height in constant time, however many there are. */
export function useRowWindow(count: number, rowHeight: number) {
  const ref = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ top: 0, height: 0 });

  const measure = useCallback(() => {
    if (ref.current) setView({ top: ref.current.scrollTop, height: ref.current.clientHeight });
  }, []);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (ref.current) observer.observe(ref.current);
    measure();
    return () => observer.disconnect();
  }, [measure]);

  const full = count * rowHeight;
  const height = Math.min(full, TALLEST);
  const scale = full > height ? (full - view.height) / (height - view.height) : 1;
  const top = Math.max(0, Math.min(view.top, height - view.height));
  const offset = top * scale;

  /** Scrolls no further than needed; with `center`, a row that is out of sight goes to the middle. */
  function scrollTo(index: number, center = false) {
    const element = ref.current;
    if (!element) return;
    const above = index * rowHeight;
    const below = above + rowHeight - element.clientHeight;
    const now = element.scrollTop * scale;
    if (now <= above && now >= below) return;
    element.scrollTop = (center ? (above + below) / 2 : now > above ? above : below) / scale;
    measure();
  }

  return {
    /** For the element that scrolls. */
    scroller: { ref, onScroll: measure },
    /** Of the positioned element inside it. */
    height,
    start: Math.max(0, Math.floor(offset / rowHeight) - OVERSCAN),
    end: Math.min(count, Math.ceil((offset + view.height) / rowHeight) + OVERSCAN),
    pageSize: Math.max(1, Math.floor(view.height / rowHeight) - 1),
    topOf: (index: number) => index * rowHeight - offset + top,
    scrollTo,
  };
}
