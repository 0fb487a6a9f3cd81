import type { ReactNode } from "react";

type Props = { title: string; note?: string; actions?: ReactNode; children?: ReactNode };

export function Section({ title, note, actions, children }: Props) {
  return (
    <section aria-label={title} className="flex flex-col gap-1">
      <div className="flex min-h-6 items-center gap-2">
        <h3 className="shrink-0 font-medium text-ink text-xs">{title}</h3>
        <span title={note} className="min-w-0 flex-1 truncate text-faint text-xs">
          {note}
        </span>
        {actions}
      </div>
      {children}
    </section>
  );
}
