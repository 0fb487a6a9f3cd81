import { useScrollView } from "./useScrollView.ts";

const OVERSCAN = 8;

/** Windows rows of one height in constant time, however many there are. */
export function useRowWindow(count: number, rowHeight: number) {
  const { scroller, view, bringIntoView } = useScrollView();
  const top = Math.max(0, Math.min(view.top, count * rowHeight - view.height));
  return {
    /** For the element that scrolls. */
    scroller,
    start: Math.max(0, Math.floor(top / rowHeight) - OVERSCAN),
    end: Math.min(count, Math.ceil((top + view.height) / rowHeight) + OVERSCAN),
    pageSize: Math.max(1, Math.floor(view.height / rowHeight) - 1),
    scrollTo: (index: number) => bringIntoView(index * rowHeight, (index + 1) * rowHeight),
  };
}
