import { clsx } from "clsx";
import { useCallback, useEffect, useState } from "react";
import type { ReplyRow } from "../../core/reply/model.ts";
import { plural } from "../../core/text/phrases.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Badge } from "../../ui/Badge.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { SeverityIcon } from "../../ui/Outcome.tsx";
import { Tree } from "../../ui/Tree.tsx";
import type { Chosen } from "./useFocus.ts";
import type { Judged } from "./useJudged.ts";

const VALUE_COLORS: Partial<Record<ReplyRow["kind"], string>> = {
  string: "text-string",
  number: "text-number",
  boolean: "text-keyword",
  null: "text-keyword",
};
const MARK_COLORS = { error: "text-danger", warning: "text-warning", info: "text-info" };

type ReplyTreeProps = { judged: Judged; faultsOnly: boolean; focus?: Chosen; onValue: (pointer: string) => void };

export function ReplyTree({ judged: { ask, summary }, faultsOnly, focus, onValue }: ReplyTreeProps) {
  const [version, setVersion] = useState(0);
  const [reveal, setReveal] = useState<{ index: number; key: string }>();
  const [picked, setPicked] = useState<ReplyRow>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `version` counts the changes made in the worker
  const load = useCallback(
    (start: number, end: number) => ask.rows(faultsOnly, start, end),
    [ask, faultsOnly, version],
  );
  const refresh = useCallback(() => setVersion((before) => before + 1), []);

  useEffect(() => {
    if (focus?.by === "value") return;
    setPicked(undefined);
    if (!focus) return;
    let wanted = true;
    ask.reveal(faultsOnly, focus.pointer).then((row) => {
      if (!wanted) return;
      refresh();
      setReveal(row);
    }, notifyError);
    return () => {
      wanted = false;
    };
  }, [ask, faultsOnly, focus, refresh]);

  return (
    <>
      <Tree
        label="Reply"
        load={load}
        reveal={reveal}
        selectedKey={picked?.key ?? (focus && focus.by !== "verdict" ? reveal?.key : undefined)}
        onToggle={(row) => ask.setOpen(faultsOnly, row.key, !row.expanded).then(refresh, notifyError)}
        onSelect={(row) => {
          setPicked(row);
          if (row.kind !== "range") onValue(row.pointer);
        }}
        rowClassName={({ marks }) =>
          marks.some(({ severity }) => severity === "error")
            ? "bg-danger-soft"
            : marks.some(({ severity }) => severity === "warning") && "bg-warning-soft"
        }
        renderRow={(row) => <Line row={row} messageOf={(finding) => summary.verdict.findings[finding]?.message} />}
      />
      {picked && picked.kind !== "range" && (
        <div className="flex shrink-0 items-start gap-0.5 border-t py-0.5 pr-1.5 pl-3 text-xs">
          <div className="min-w-0 flex-1 py-1">
            <p className="truncate font-mono text-muted">{picked.pointer || "The whole value"}</p>
            {picked.description && <p className="wrap-anywhere line-clamp-2 text-muted">{picked.description}</p>}
          </div>
          {picked.pointer && <CopyButton label="Pointer" showLabel text={picked.pointer} />}
          {picked.kind !== "missing" && (
            <CopyButton label="Value" showLabel text={() => ask.valueText(picked.pointer)} />
          )}
        </div>
      )}
    </>
  );
}

function Line({ row, messageOf }: { row: ReplyRow; messageOf: (finding: number) => string | undefined }) {
  const { name, kind, text, marks, faultsInside, branch, description, depth } = row;
  const isLabel = depth === 0 || kind === "range";
  return (
    <>
      <span
        className={clsx(
          "max-w-1/2 shrink-0 truncate font-mono text-xs",
          isLabel && "text-muted",
          kind === "missing" && "text-danger italic",
        )}
      >
        {name === "" ? '""' : name}
      </span>
      {text && (
        <span
          title={text.length > 24 ? text : undefined}
          className={clsx(
            "min-w-[3ch] truncate font-mono text-xs",
            marks.length > 0 && "max-w-2/5 shrink-0",
            VALUE_COLORS[kind] ?? "text-faint",
          )}
        >
          {text}
        </span>
      )}
      {branch && (
        <Badge tone="accent" title={`Union branch: ${branch}`} className="max-w-2/5">
          <span className="truncate">{branch}</span>
        </Badge>
      )}
      {marks.slice(0, 3).map(({ finding, severity, label }) => (
        <span
          key={finding}
          title={messageOf(finding)}
          className={clsx("flex min-w-4 items-center gap-1 text-xs", MARK_COLORS[severity])}
        >
          <SeverityIcon severity={severity} />
          <span className="truncate">{label}</span>
        </span>
      ))}
      {faultsInside > 0 && <Badge tone="danger">{plural(faultsInside, "fault")}</Badge>}
      {description && (
        <span title={description} className="@container min-w-0 flex-1 text-faint text-xs">
          <span className="@max-[4rem]:hidden block truncate pl-1">{description}</span>
        </span>
      )}
    </>
  );
}
