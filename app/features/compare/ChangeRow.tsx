import { clsx } from "clsx";
import type { DiffRow } from "../../core/diff/rows.ts";
import type { Severity } from "../../core/model.ts";
import { Badge } from "../../ui/Badge.tsx";
import { SEVERITY_TONES } from "../../ui/tone.ts";

const GRADES: Record<Severity, { word: string; tint: string; color: string }> = {
  error: { word: "breaking", tint: "bg-danger-soft", color: "text-danger" },
  warning: { word: "warning", tint: "bg-warning-soft", color: "text-warning" },
  info: { word: "safe", tint: "bg-info-soft", color: "text-info" },
};
const MARKS = { added: "+", removed: "−", kept: "" };

const ownGrade = ({ changes }: DiffRow) =>
  (["error", "warning", "info"] as const).find((grade) => changes.some(({ severity }) => severity === grade));

export function rowTint(row: DiffRow): string | undefined {
  const grade = ownGrade(row);
  return grade && GRADES[grade].tint;
}

export function ChangeRow({ row }: { row: DiffRow }) {
  const { kind, label, presence, before, after, required, changes, worst, expanded } = row;
  const grade = ownGrade(row);
  const isHeading = kind === "source" || kind === "tool" || kind === "section";
  return (
    <>
      <span className="-mr-0.5 w-2 shrink-0 font-mono text-muted text-xs">{MARKS[presence]}</span>
      <span
        className={clsx(
          "max-w-[45%] shrink-0 truncate",
          kind !== "section" && kind !== "source" && "font-mono text-xs",
          isHeading && "font-medium",
          kind === "branch" && "italic",
          presence === "removed" && "text-muted line-through",
        )}
      >
        {label}
      </span>
      {kind !== "branch" && (
        <span className="max-w-[25%] shrink-0 truncate font-mono text-muted text-xs">{after ?? before}</span>
      )}
      {required && <span className="text-2xs text-muted">required</span>}
      <span className="ml-2 min-w-0 flex-1 truncate text-xs">
        {changes.map(({ severity, text }, index) => (
          <span key={text} className={GRADES[severity].color}>
            {index > 0 && "; "}
            {text}
          </span>
        ))}
      </span>
      {changes.some(({ example }) => example) && <span className="text-2xs text-muted">example</span>}
      {grade && <span className={clsx("pr-1.5 font-medium text-2xs", GRADES[grade].color)}>{GRADES[grade].word}</span>}
      {worst && worst !== grade && !expanded && <Badge tone={SEVERITY_TONES[worst]}>{GRADES[worst].word} inside</Badge>}
    </>
  );
}
