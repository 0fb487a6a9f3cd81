import type { ReactNode } from "react";
import type { CallResult, TestEnd } from "../../core/project/report.ts";
import { callShowing } from "../../core/project/test-report.ts";
import type { Cause } from "../../core/report/model.ts";
import { byReason, coverageLine, faultsLine, outcomesLine, reachLine } from "../../core/report/summary.ts";
import { listOf } from "../../core/text/phrases.ts";
import { useResults } from "../../state/project/saved-calls.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Rows } from "../sweep/Rows.tsx";

const TONES = { error: "danger", warning: "warning", info: "info" } as const;

/** The last run of saved calls, by cause. */
export function TestReport({ report, onOpen }: Pick<TestEnd, "report"> & { onOpen(name: string): void }) {
  const results = [...useResults((state) => state.results).values()];
  const unreached = byReason(report.tools.filter(({ outcome }) => outcome === "unreached"));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section aria-label="Report" tabIndex={0} className="min-h-0 flex-1 overflow-auto text-xs">
      <p className="border-b px-3 py-1.5 text-muted">
        <span className="font-semibold text-ink">{faultsLine(report)}.</span> {outcomesLine(report)}.{" "}
        {coverageLine(report.coverage)}.
      </p>
      <Rows label="Causes" items={report.findings}>
        {(cause, at) => <CauseRow key={at} cause={cause} results={results} onOpen={onOpen} />}
      </Rows>
      <Rows label="Tools that were not reached" items={unreached}>
        {([reason, ids]) => (
          <Row key={reason} badge={<Badge>unreached</Badge>}>
            {reason} <span className="font-mono text-muted">{listOf(ids, "and", 30)}</span>
          </Row>
        )}
      </Rows>
      <Rows label="Faults that are gone" items={report.gone ?? []}>
        {(name) => (
          <Row key={name} badge={<Badge tone="success">gone</Badge>}>
            {name}
          </Row>
        )}
      </Rows>
    </section>
  );
}

function Row({ badge, children }: { badge: ReactNode; children: ReactNode }) {
  return (
    <li className="flex items-start gap-2 px-3 py-1.5 leading-4.5">
      <span className="flex w-20 shrink-0">{badge}</span>
      <div className="wrap-anywhere min-w-0 flex-1">{children}</div>
    </li>
  );
}

function CauseRow({ cause, results, onOpen }: { cause: Cause; results: CallResult[]; onOpen(name: string): void }) {
  const { severity, known, label, message, hint } = cause;
  const name = callShowing(cause, results);
  return (
    <Row badge={known ? <Badge>known</Badge> : <Badge tone={TONES[severity]}>{severity}</Badge>}>
      {label && <span className="font-medium font-mono">{label} </span>}
      {message} <span className="text-faint">{reachLine(cause)}</span>{" "}
      {name && (
        <button type="button" className="link" onClick={() => onOpen(name)}>
          Open “{name}”
        </button>
      )}
      {hint && <p className="text-muted">{hint}</p>}
    </Row>
  );
}
