import { useScrollView } from "./useScrollView.ts";

/** Browsers cap an element's height, so beyond this one pixel of scrolling stands for several of rows. */
const TALLEST = 8_000_000;
const OVERSCAN = 8;

/** Windows rows of one height in constant time, however many there are. */
export function useRowWindow(count: number, rowHeight: number) {
  const { scroller, view, bringIntoView } = useScrollView();
  const full = count * rowHeight;
  const height = Math.min(full, TALLEST);
  const scale = full > height ? (full - view.height) / (height - view.height) : 1;
  const top = Math.max(0, Math.min(view.top, height - view.height));
  const offset = top * scale;

  return {
    /** For the element that scrolls. */
    scroller,
    /** Of the positioned element inside it. */
    height,
    start: Math.max(0, Math.floor(offset / rowHeight) - OVERSCAN),
    end: Math.min(count, Math.ceil((offset + view.height) / rowHeight) + OVERSCAN),
    pageSize: Math.max(1, Math.floor(view.height / rowHeight) - 1),
    topOf: (index: number) => index * rowHeight - offset + top,
    scrollTo: (index: number) => bringIntoView(index * rowHeight, (index + 1) * rowHeight, scale),
  };
}
