import { CircleCheck } from "lucide-react";
import { useCallback, useState } from "react";
import type { DiffRow } from "../../core/diff/rows.ts";
import { useQuery } from "../../state/query.ts";
import { compareWork, stopComparing } from "../../state/view/compare-work.ts";
import { Button } from "../../ui/Button.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Checkbox } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { SeverityIcon } from "../../ui/Outcome.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import { Tree } from "../../ui/Tree.tsx";
import type { CompareRequest } from "../../workers/judge/compare.ts";
import { ChangeDetails } from "./ChangeDetails.tsx";
import { ChangeRow, rowTint } from "./ChangeRow.tsx";

/** The summary and the merged tree of one comparison. */
export function Changes({ request }: { request: CompareRequest }) {
  const [attempt, setAttempt] = useState(0);
  const { value: summary, error } = useQuery(() => compareWork.summary(request), [request, attempt]);
  const [onlyChanges, setOnlyChanges] = useState(true);
  const [toggled, setToggled] = useState<string[]>([]);
  const [selected, setSelected] = useState<DiffRow>();
  const load = useCallback(
    (start: number, end: number) => compareWork.rows(request, toggled, onlyChanges, start, end),
    [request, toggled, onlyChanges],
  );
  const toggle = ({ key }: DiffRow) =>
    setToggled(toggled.includes(key) ? toggled.filter((each) => each !== key) : [...toggled, key]);

  if (error) {
    const again = (
      <Button size="sm" onClick={() => setAttempt(attempt + 1)}>
        Compare again
      </Button>
    );
    return (
      <Notice tone="warning" className="m-4" action={again}>
        {error}
      </Notice>
    );
  }
  return (
    <>
      <div className="toolbar px-4!">
        {!summary ? (
          <Spinner label="Comparing" />
        ) : summary.worst ? (
          <SeverityIcon severity={summary.worst} />
        ) : (
          <CircleCheck aria-hidden className="text-success" />
        )}
        <span role="status" aria-label="Changes" className="mr-auto truncate font-medium">
          {summary?.text.replace(/\.$/, "") ?? "Comparing…"}
        </span>
        {!summary && (
          <Button size="sm" onClick={stopComparing}>
            Cancel
          </Button>
        )}
        <Checkbox
          label="Only changes"
          className="shrink-0 text-xs"
          checked={onlyChanges}
          onChange={({ target }) => setOnlyChanges(target.checked)}
        />
        {summary?.worst && <CopyButton label="Copy the changes" text={() => compareWork.report(request)} />}
      </div>
      {summary && (
        <Tree
          label="Changes"
          load={load}
          onToggle={toggle}
          onSelect={setSelected}
          selectedKey={selected?.key}
          renderRow={(row) => <ChangeRow row={row} />}
          rowClassName={rowTint}
          empty={
            <EmptyState title="No change was found">
              URLs, parameters, schemas, credentials, annotations and the descriptions of tools and fields were
              compared.
            </EmptyState>
          }
        />
      )}
      {selected && selected.changes.length > 0 && <ChangeDetails row={selected} />}
    </>
  );
}
