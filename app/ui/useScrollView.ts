import { useCallback, useLayoutEffect, useRef, useState } from "react";

/** Which part of a scrolling element is in sight. */
export function useScrollView() {
  const ref = useRef<HTMLDivElement>(null);
  // Guessing the height lets the first render hold rows, with no layout forced before it.
  const [view, setView] = useState({ top: 0, height: Math.round(screen.height * 0.6) });

  const measure = useCallback(() => {
    if (ref.current) setView({ top: ref.current.scrollTop, height: ref.current.clientHeight });
  }, []);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [measure]);

  /** Scrolls no further than needed to show a near stretch, and puts a far one in the middle. */
  function bringIntoView(from: number, to: number) {
    const element = ref.current;
    if (!element) return;
    const [least, most] = [to - element.clientHeight, from];
    const now = element.scrollTop;
    const nearest = Math.min(most, Math.max(least, now));
    if (nearest === now) return;
    element.scrollTop = Math.abs(nearest - now) > 3 * (to - from) ? (least + most) / 2 : nearest;
    measure();
  }

  return { scroller: { ref, onScroll: measure }, view, bringIntoView };
}
