import { clsx } from "clsx";
import type { ReactNode } from "react";

/** Text that may overflow, and that the keyboard can scroll. */
export function Scroller({ label, className, children }: { label: string; className: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section aria-label={label} tabIndex={0} className={clsx("overflow-y-auto", className)}>
      {children}
    </section>
  );
}
