import { useState } from "react";
import type { Change } from "../../core/fit/model.ts";
import { evidenceOf } from "../../core/fit/words.ts";
import type { Finding } from "../../core/model.ts";
import { listOf, plural } from "../../core/text/phrases.ts";
import { useQuery } from "../../state/query.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Checkbox } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import { VirtualList } from "../../ui/VirtualList.tsx";
import { ChangeDetail } from "./ChangeDetail.tsx";
import { DiffText } from "./DiffText.tsx";
import type { Reviewing } from "./useReview.ts";

type View = "change" | "diff" | "faults";

/** The changes, to accept or leave, and beside them the chosen one, the whole diff or the faults that remain. */
export function ReviewBody({ reviewing }: { reviewing: Reviewing }) {
  const { review, found, accepted, accept, proof } = reviewing;
  const { changes } = found;
  const [index, setIndex] = useState(0);
  const [chosenView, setView] = useState<View>("change");
  const faults = proof.latest?.findings ?? [];
  const change = changes[index];
  const view = !change ? "faults" : chosenView === "faults" && faults.length === 0 ? "change" : chosenView;
  const diff = useQuery(() => (view === "diff" ? review.diff(accepted) : undefined), [review, accepted, view]);
  if (!change && faults.length === 0) return null;
  if (!change) return <Faults faults={faults} />;

  const views: { id: View; label: string }[] = [
    { id: "change", label: "This change" },
    { id: "diff", label: "Whole diff" },
    ...(faults.length > 0 ? [{ id: "faults" as const, label: `${plural(faults.length, "fault")} left` }] : []),
  ];
  function choose(_: Change, at: number): void {
    setIndex(at);
    setView((view) => (view === "faults" ? view : "change"));
  }
  return (
    <div className="flex min-h-64 flex-1 gap-3 max-sm:flex-col">
      <div className="flex min-h-32 flex-col overflow-hidden rounded-md border sm:w-2/5">
        <Checkbox
          className="h-8 shrink-0 border-b px-2.5 text-muted text-xs"
          label={`${accepted.length} of ${plural(changes.length, "change")} accepted`}
          checked={accepted.length === changes.length}
          ref={(box) => void (box && Object.assign(box, { indeterminate: accepted.length % changes.length > 0 }))}
          onChange={({ target }) => accept(changes, target.checked)}
        />
        <VirtualList
          label="Changes"
          items={changes}
          keyOf={({ id }) => id}
          rowHeight={46}
          selectedIndex={index}
          onSelect={(each, at) => at !== index && choose(each, at)}
          renderItem={(each) => <ChangeRow change={each} isAccepted={accepted.includes(each.id)} accept={accept} />}
        />
      </div>
      <div className="flex min-h-48 min-w-0 flex-1 flex-col gap-2.5">
        <div className="flex">
          <Segmented label="Show" options={views} value={view} onChange={setView} />
        </div>
        {view === "change" && <ChangeDetail change={change} review={review} />}
        {view === "diff" && diff.error && <Notice tone="danger">{diff.error}</Notice>}
        {view === "diff" && <DiffText label="Diff" text={diff.latest ?? ""} />}
        {view === "faults" && <Faults faults={faults} />}
      </div>
    </div>
  );
}

type RowProps = { change: Change; isAccepted: boolean; accept: Reviewing["accept"] };

function ChangeRow({ change, isAccepted, accept }: RowProps) {
  return (
    <div className="flex items-start gap-0.5 py-1 pr-2.5 pl-2.5">
      <Checkbox
        className="w-6 shrink-0"
        label={null}
        aria-label={change.message}
        checked={isAccepted}
        onChange={({ target }) => accept([change], target.checked)}
      />
      <div className="min-w-0 flex-1 py-0.5">
        <p className={isAccepted ? "wrap-anywhere" : "wrap-anywhere text-muted line-through"}>{change.message}</p>
        <p className="flex flex-wrap items-center gap-x-1.5 text-muted text-xs">
          {evidenceOf(change)}
          {change.contradicts && <Badge tone="warning">The server may be wrong</Badge>}
          {change.loosensRequests && <Badge>Loosens requests</Badge>}
        </p>
      </div>
    </div>
  );
}

const Faults = ({ faults }: { faults: (Finding & { toolIds?: string[] })[] }) => (
  <VirtualList
    label="Faults left"
    className="min-h-24 rounded-md border"
    items={faults}
    keyOf={(_, index) => index}
    rowHeight={46}
    renderItem={({ message, count = 1, toolIds = [] }) => (
      <div className="wrap-anywhere px-2.5 py-1.5">
        <p>{message}</p>
        <p className="text-muted text-xs">
          {plural(count, "time")}
          {toolIds.length > 0 && `, in ${listOf(toolIds, "and", 3)}`}
        </p>
      </div>
    )}
  />
);
