import type { Differences } from "../../core/history/compare.ts";
import type { Entry } from "../../core/history/entry.ts";
import { plural } from "../../core/text/phrases.ts";
import { useQuery } from "../../state/query.ts";
import { compareEntries } from "../../state/runs/history-actions.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import { EntryOutcome, figuresOf } from "./HistoryRow.tsx";
import { when } from "./when.ts";

export function CompareRuns({ older, newer, onClose }: { older: Entry; newer: Entry; onClose: () => void }) {
  const { value, error, pending } = useQuery(() => compareEntries(older, newer), [older, newer]);
  return (
    <Dialog title="Compare two runs" size="lg" onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section aria-label="Differences" tabIndex={0} className="min-h-0 overflow-auto">
        <table className="data-table table-fixed">
          <thead>
            <tr>
              <th className="w-[28%] align-bottom">Place</th>
              {[older, newer].map((entry) => (
                <th key={entry.id}>
                  <span className="flex items-center gap-2">
                    <span className="truncate font-mono text-ink">{entry.toolId}</span>
                    <EntryOutcome entry={entry} />
                  </span>
                  <span className="font-normal">
                    {[when(entry.startedAt), figuresOf(entry)].filter(Boolean).join(" · ")}
                  </span>
                </th>
              ))}
            </tr>
          </thead>
          {value && <Part title="Request" differences={value.request} />}
          {value && <Part title="Arguments" differences={value.arguments} />}
          {value?.head?.count !== 0 && value && <Part title="Status and details" differences={value.head} />}
          {value && <Part title="Reply" differences={value.reply} />}
        </table>
      </section>
      {pending && <Spinner label="Comparing" />}
      {error && <Notice tone="danger">{error}</Notice>}
    </Dialog>
  );
}

function summaryOf(differences: Differences | undefined): string {
  if (!differences) return "not kept for both runs";
  const { list, count, unknown } = differences;
  const cut = count > list.length ? `, the first ${list.length} shown` : "";
  if (unknown) return `${count === 0 ? "no known difference" : plural(count, "difference")}${cut}; ${unknown}`;
  return count === 0 ? "the same" : plural(count, "difference") + cut;
}

function Part({ title, differences }: { title: string; differences: Differences | undefined }) {
  return (
    <tbody>
      <tr>
        <th colSpan={3} scope="rowgroup" className="bg-canvas">
          <span className="text-ink">{title}:</span> {summaryOf(differences)}
        </th>
      </tr>
      {differences?.list.map(({ at, before, after }) => (
        <tr key={at} className="wrap-anywhere font-mono">
          <td className="text-muted">{at || "(whole value)"}</td>
          <td className={before === undefined ? "font-sans text-faint" : "bg-danger-soft"}>{before ?? "absent"}</td>
          <td className={after === undefined ? "font-sans text-faint" : "bg-success-soft"}>{after ?? "absent"}</td>
        </tr>
      ))}
    </tbody>
  );
}
