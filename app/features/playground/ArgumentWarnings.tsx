import { clsx } from "clsx";
import { ChevronUp, TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { Warnings } from "./useWarnings.ts";

type Props = Warnings & { problem?: string };

/** What is odd about the arguments, on one line until it is opened. */
export function ArgumentWarnings({ findings, notes, problem }: Props) {
  const [open, setOpen] = useState(false);
  const faults = findings.map(({ message, dataPointers: [at] = [] }) => (at ? `${at}: ${message}` : message));
  const lines = [...new Set(problem ? [problem] : [...faults, ...notes])];
  return (
    <div role="status" aria-label="Warnings" className="max-h-28 shrink-0 overflow-auto">
      {lines.length > 0 && (
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className={clsx(
            "flex w-full cursor-pointer items-start gap-1.5 border-t px-3 py-1 text-left text-xs -outline-offset-2",
            problem ? "bg-danger-soft text-danger" : "bg-warning-soft text-warning",
          )}
        >
          <TriangleAlert aria-hidden className="mt-px" />
          <span className="min-w-0 flex-1 space-y-1 text-ink">
            {lines.slice(0, open ? 50 : 1).map((line) => (
              <span key={line} className={clsx("block", open || problem ? "wrap-anywhere" : "truncate")}>
                {line}
              </span>
            ))}
            {open && faults.length > 0 && <span className="block text-muted">They can be sent all the same.</span>}
          </span>
          {!open && lines.length > 1 && <span className="font-medium">+{lines.length - 1}</span>}
          <ChevronUp aria-hidden className={clsx("mt-px", open && "rotate-180")} />
        </button>
      )}
    </div>
  );
}
