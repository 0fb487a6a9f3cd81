import { useMemo } from "react";
import { cached } from "../../core/cached.ts";
import type { Coverage, Unseen } from "../../core/report/model.ts";
import { coverageLine, percentSeen } from "../../core/report/summary.ts";
import { listOf, withCommas } from "../../core/text/phrases.ts";
import { navigate } from "../../state/view/selection.ts";
import { Nothing, Rows } from "./Rows.tsx";
import type { SweepProps } from "./SweepSection.tsx";

const MOST_OF_AN_OWNER = 30;

/** What no reply showed, under the definition or the tool that declares it. */
export function CoverageList({ outline, coverage }: SweepProps & { coverage: Coverage }) {
  const groups = useMemo(() => {
    const byOwner = new Map<string, Unseen[]>();
    for (const each of coverage.unseen) cached(byOwner, each.schema ?? each.toolId ?? "", () => []).push(each);
    return [...byOwner].sort(([, a], [, b]) => b.length - a.length);
  }, [coverage]);
  if (coverage.declared === 0) return <Nothing>No tool of this sweep declares an output field.</Nothing>;
  const deeper = coverage.declared - coverage.seen - coverage.unseen.length;
  return (
    <>
      <div className="flex flex-col gap-2 px-4 py-3">
        <div aria-hidden className="h-1.5 overflow-hidden rounded-full bg-hover">
          <div className="h-full rounded-full bg-primary" style={{ width: `${percentSeen(coverage)}%` }} />
        </div>
        <p className="text-muted text-xs">
          {coverageLine(coverage)}. {groups.length > 0 && "Those below were never seen, and so never checked. "}
          {groups.length > 0 &&
            deeper > 0 &&
            `${withCommas(deeper)} more ${deeper === 1 ? "lies" : "lie"} inside them, or in tools that showed nothing.`}
        </p>
      </div>
      <div className={groups.length > 0 ? "border-t" : undefined}>
        <Rows label="Never seen" items={groups}>
          {([owner, unseen]) => (
            <li key={owner} className="flex @max-lg:flex-col gap-x-4 px-4 py-1.5">
              <button
                type="button"
                title={owner}
                className="link @lg:w-44 max-w-full shrink-0 self-start truncate text-left font-mono text-xs/5"
                onClick={() =>
                  navigate(
                    unseen[0]?.schema && outline.schemas.includes(owner)
                      ? { schema: owner }
                      : { tool: unseen[0]?.toolId },
                  )
                }
              >
                {owner.replace(/^([\w-]+\.){2,}/, "")}
              </button>
              <p className="flex min-w-0 flex-wrap gap-1 font-mono text-2xs/5">
                <Chips unseen={unseen} />
              </p>
            </li>
          )}
        </Rows>
      </div>
    </>
  );
}

/** The values of one enum share a chip. The owner's name stands beside them already. */
function Chips({ unseen }: { unseen: Unseen[] }) {
  const byField = new Map<string, string[]>();
  for (const { label, kind, schema, toolId } of unseen) {
    const at = kind === "value" ? label.indexOf(" = ") : label.length;
    const isOwners = schema !== undefined || label.startsWith(`${toolId}.`);
    const values = cached(byField, label.slice(isOwners ? label.slice(0, at).indexOf(".") + 1 : 0, at), () => []);
    if (kind === "value") values.push(label.slice(at + " = ".length));
  }
  return (
    <>
      {[...byField].slice(0, MOST_OF_AN_OWNER).map(([field, values]) => (
        <span key={field} className="wrap-anywhere rounded bg-hover px-1.5">
          {field}
          {values.length > 0 && <span className="text-muted"> = {listOf(values, "or", 5)}</span>}
        </span>
      ))}
      {byField.size > MOST_OF_AN_OWNER && (
        <span className="text-faint">and {byField.size - MOST_OF_AN_OWNER} more</span>
      )}
    </>
  );
}
