import { clsx } from "clsx";
import type { ReactNode } from "react";
import { describeHead } from "../../core/reply/head.ts";
import { plural } from "../../core/text/phrases.ts";
import { byteSize } from "../../core/text/units.ts";
import type { Verdict } from "../../core/verdict/model.ts";
import { useJudging } from "../../state/judge/options.ts";
import { replyJudge, useJudgeBusy } from "../../state/judge/worker.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";
import { OUTCOMES } from "../../ui/Outcome.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import type { Judged } from "./useJudged.ts";

type VerdictBarProps = { judged?: Judged; waiting?: string; children: ReactNode };

export function VerdictBar({ judged, waiting, children }: VerdictBarProps) {
  const isSlow = useJudgeBusy(({ slowCalls }) => slowCalls > 0);
  const formats = useJudging((judging) => judging.formats);
  return (
    <div className="toolbar pr-1.5">
      <div role="status" aria-label="Verdict" className="flex min-w-0 flex-1 items-center gap-1.5 whitespace-nowrap">
        {waiting && (!judged || isSlow) ? (
          <>
            <Spinner />
            <span className="text-muted">{waiting}</span>
          </>
        ) : judged ? (
          <Outcome judged={judged} />
        ) : (
          <span className="text-faint">No reply yet</span>
        )}
      </div>
      {isSlow && (
        <Button size="sm" onClick={() => replyJudge.stop("Checking was cancelled.")}>
          Stop checking
        </Button>
      )}
      {formats === "ignore" && <Badge tone="warning">formats ignored</Badge>}
      <div className="flex shrink-0 items-center gap-0.5">{children}</div>
    </div>
  );
}

function Outcome({ judged: { summary, reply } }: { judged: Judged }) {
  const { label, color, icon: Icon } = OUTCOMES[summary.verdict.outcome];
  const detail = detailOf(summary.verdict);
  const { head, body } = reply;
  const facts = describeHead(head).slice(head.kind === "mcp" ? 1 : 0);
  if (head.kind !== "failed") facts.push(byteSize(body.size));
  return (
    <>
      <Icon aria-hidden className={color} />
      <span className={clsx("font-semibold", color)}>{detail ? `${label}: ${detail}` : label}</span>{" "}
      <span className="ml-1 truncate text-faint text-xs tabular-nums">{facts.join(" · ")}</span>
    </>
  );
}

function detailOf({ outcome, noSchema, findings }: Verdict): string | undefined {
  const count = (severity: string) => findings.filter((finding) => finding.severity === severity).length;
  if (outcome === "invalid") return plural(count("error"), "fault");
  if (noSchema) return "no schema";
  return outcome === "valid" && count("warning") > 0 ? plural(count("warning"), "warning") : undefined;
}
