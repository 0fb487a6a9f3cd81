import type { ReactNode } from "react";

/** A caption beside a control that has its own accessible name. */
export function Row({ label, title, children }: { label: string; title?: string; children: ReactNode }) {
  return (
    <div className="flex items-center gap-2">
      <span aria-hidden title={title ?? label} className="w-24 shrink-0 truncate text-muted text-xs">
        {label}
      </span>
      <div className="flex min-w-0 flex-1 items-center gap-1 *:first:flex-1">{children}</div>
    </div>
  );
}
