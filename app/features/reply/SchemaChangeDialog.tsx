import { clsx } from "clsx";
import { useEffect, useState } from "react";
import { messageOf } from "../../core/problem.ts";
import type { SchemaChange } from "../../core/reply/model.ts";
import { plural } from "../../core/text/phrases.ts";
import type { Reply } from "../../state/judge/judge.ts";
import { judgeOptions } from "../../state/judge/options.ts";
import { SOURCE_JOB_MS, withOwnJudge } from "../../state/judge/worker.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { Button } from "../../ui/Button.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";
import { Spinner } from "../../ui/Spinner.tsx";

const MOST_LINES = 400;

export function SchemaChangeDialog({ reply, onClose }: { reply: Reply; onClose: () => void }) {
  const content = useDocument(reply.sourceId)?.content;
  const [{ change, problem }, setResult] = useState<{ change?: SchemaChange; problem?: string }>({});
  useEffect(() => {
    if (!content) return;
    const closed = new AbortController();
    withOwnJudge(closed.signal, (judge) =>
      judge.group("definitions", SOURCE_JOB_MS).schemaChange(content, reply, judgeOptions()),
    ).then(
      (change) => setResult({ change }),
      (error) => closed.signal.aborted || setResult({ problem: messageOf(error) }),
    );
    return () => closed.abort();
  }, [content, reply]);

  const footer = (
    <>
      {change && <CopyButton label="Copy the diff" showLabel text={change.diff} />}
      <Button onClick={onClose}>{change || problem ? "Done" : "Cancel"}</Button>
    </>
  );
  return (
    <Dialog title="Change the schema to accept this reply" onClose={onClose} footer={footer}>
      {problem && <Notice tone="warning">{problem}</Notice>}
      {change && <Change change={change} />}
      {!change && !problem && (
        <p className="flex items-center gap-2 text-muted">
          <Spinner /> Changing a copy of the source, and checking the reply against it…
        </p>
      )}
    </Dialog>
  );
}

function Change({ change: { steps, diff, reindented, verdict } }: { change: SchemaChange }) {
  const faults = verdict.findings.filter(({ severity }) => severity === "error");
  const lines = diff.trimEnd().split("\n");
  return (
    <>
      {verdict.outcome === "valid" ? (
        <Notice tone="success">
          With this change the reply is valid. It was checked again, against the changed text.
        </Notice>
      ) : (
        <Notice tone="warning">
          This change is not enough.{" "}
          {faults.length > 0 ? `${plural(faults.length, "fault")} would remain: ${faults[0]?.message}` : verdict.reason}
        </Notice>
      )}
      <ul className="wrap-anywhere list-disc pl-5">
        {steps.slice(0, 50).map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ul>
      <ScrollRegion label="Diff" className="min-h-24 overflow-auto rounded-md border bg-canvas">
        <pre className="w-max min-w-full py-1.5 font-mono text-xs/4.5">
          {lines.slice(0, MOST_LINES).map((line, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the lines never change
            <div key={index} className={clsx("px-2", colorOf(line))}>
              {line.slice(0, 400) || " "}
            </div>
          ))}
          {lines.length > MOST_LINES && (
            <div className="px-2 text-faint">The copy has {plural(lines.length - MOST_LINES, "more line")}.</div>
          )}
        </pre>
      </ScrollRegion>
      <p className="text-muted text-xs">
        Use it only if the reply is right and the schema is wrong. Nothing has been changed.
        {reindented && " The source is compact JSON, so the diff is against an indented copy."}
      </p>
    </>
  );
}

function colorOf(line: string): string | undefined {
  if (/^(@@|--- a\/|\+\+\+ b\/)/.test(line)) return "text-faint";
  return line.startsWith("+")
    ? "bg-success-soft text-success"
    : line.startsWith("-")
      ? "bg-danger-soft text-danger"
      : undefined;
}
