import { type ReactNode, useState } from "react";
import type { CallResult, TestEnd } from "../../core/project/report.ts";
import { callShowing } from "../../core/project/test-report.ts";
import type { Cause } from "../../core/report/model.ts";
import { byReason, coverageLine, faultsLine, outcomesLine, reachLine } from "../../core/report/summary.ts";
import { listOf, plural } from "../../core/text/phrases.ts";
import { useResults } from "../../state/project/saved-calls.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";

const PAGE = 50;
const TONES = { error: "danger", warning: "warning", info: "info" } as const;

/** The last run of saved calls, by cause. */
export function TestReport({ report, onOpen }: Pick<TestEnd, "report"> & { onOpen(name: string): void }) {
  const results = [...useResults((state) => state.results).values()];
  const [most, setMost] = useState(PAGE);
  const unreached = byReason(report.tools.filter(({ outcome }) => outcome === "unreached"));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section aria-label="Report" tabIndex={0} className="min-h-0 flex-1 overflow-auto text-xs">
      <p className="border-b px-3 py-1.5 text-muted">
        <span className="font-semibold text-ink">{faultsLine(report)}.</span> {outcomesLine(report)}.{" "}
        {coverageLine(report.coverage)}.
      </p>
      <ul aria-label="Causes">
        {report.findings.slice(0, most).map((cause, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two causes may share a name, and the list never changes
          <CauseRow key={at} cause={cause} results={results} onOpen={onOpen} />
        ))}
      </ul>
      {report.findings.length > most && (
        <Button variant="ghost" size="sm" className="m-2" onClick={() => setMost(most + PAGE)}>
          Show more of the other {plural(report.findings.length - most, "finding")}
        </Button>
      )}
      <ul aria-label="Not checked">
        {unreached.slice(0, PAGE).map(([reason, ids]) => (
          <Row key={reason} badge={<Badge>unreached</Badge>}>
            {reason} <span className="font-mono text-muted">{listOf(ids, "and", 30)}</span>
          </Row>
        ))}
        {report.gone?.slice(0, PAGE).map((name) => (
          <Row key={name} badge={<Badge tone="success">gone</Badge>}>
            {name}
          </Row>
        ))}
      </ul>
    </section>
  );
}

function Row({ badge, children }: { badge: ReactNode; children: ReactNode }) {
  return (
    <li className="flex items-start gap-2 border-b px-3 py-1.5 leading-4.5">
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
        <button type="button" className="cursor-pointer underline" onClick={() => onOpen(name)}>
          Open “{name}”
        </button>
      )}
      {hint && <p className="text-muted">{hint}</p>}
    </Row>
  );
}
