import { FilePlus, FileSearch, X } from "lucide-react";
import { type DragEvent, useMemo, useRef, useState } from "react";
import { habitHint, SUGGESTION_NOTE } from "../../core/fit/words.ts";
import { listOf, plural } from "../../core/text/phrases.ts";
import { addFitFiles, setFitFiles, useFitRequest } from "../../state/fit/request.ts";
import { storedEvidence } from "../../state/fit/review.ts";
import { useQuery } from "../../state/query.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Checkbox } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { ReviewActions } from "./ReviewActions.tsx";
import { ReviewBody } from "./ReviewBody.tsx";
import { ReviewStatus } from "./ReviewStatus.tsx";
import { useReview } from "./useReview.ts";

const NO_FILES: File[] = [];

/** A fit to all that is known of a source's replies. */
export function FitDialog({ onClose }: { onClose: () => void }) {
  const sourceId = useFitRequest((request) => request.sourceId) ?? "";
  const files = useFitRequest((request) => request.files.get(sourceId)) ?? NO_FILES;
  const { value: stored, error } = useQuery(() => storedEvidence(sourceId), [sourceId]);
  const [uses, setUses] = useState({ recordings: true, history: true });
  const [nullableOptionals, setNullableOptionals] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const evidence = useMemo(() => {
    const all = {
      files: [...(uses.recordings ? (stored?.recordings ?? []) : []), ...files],
      replies: uses.history ? (stored?.history ?? []) : [],
    };
    return stored && all.files.length + all.replies.length > 0 ? all : undefined;
  }, [stored, files, uses]);
  const { reviewing, problem } = useReview(sourceId, evidence, nullableOptionals);
  const { habit, notes = [], suggested = [] } = reviewing?.found ?? {};

  const use = (what: keyof typeof uses, label: string) => (
    <Checkbox
      label={label}
      checked={uses[what]}
      onChange={({ target }) => setUses({ ...uses, [what]: target.checked })}
    />
  );
  function drop(event: DragEvent): void {
    event.preventDefault();
    if (event.type === "drop") addFitFiles(sourceId, [...event.dataTransfer.files]);
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button below does the same from the keyboard
    <div className="contents" onDragOver={drop} onDrop={drop}>
      <Dialog
        title="Fit the schemas to the replies"
        size="lg"
        onClose={onClose}
        footer={<ReviewActions sourceId={sourceId} reviewing={reviewing} onClose={onClose} />}
      >
        <fieldset aria-label="Evidence" className="flex min-w-0 flex-wrap items-center gap-x-4 gap-y-1 text-xs">
          <span className="section-title">Evidence</span>
          {stored &&
            stored.recordings.length > 0 &&
            use(
              "recordings",
              listOf(
                stored.recordings.map(({ name }) => name),
                "and",
              ),
            )}
          {stored &&
            stored.history.length > 0 &&
            use("history", `The history, ${plural(stored.history.length, "reply", "replies")}`)}
          {files.map((file) => (
            <span key={file.name} className="flex items-center gap-0.5 font-mono">
              {file.name}
              <IconButton
                icon={X}
                label={`Leave out ${file.name}`}
                onClick={() => setFitFiles(sourceId, (all) => all.filter((other) => other !== file))}
              />
            </span>
          ))}
          <Button size="sm" icon={FilePlus} data-autofocus onClick={() => picker.current?.click()}>
            Add a HAR file or recording
          </Button>
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              addFitFiles(sourceId, [...(target.files ?? [])]);
              target.value = "";
            }}
          />
          {(nullableOptionals || (habit && habit.others > 0)) && (
            <Checkbox
              className="ml-auto"
              label="Let every optional field be null"
              title={habit && habitHint(habit)}
              checked={nullableOptionals}
              onChange={({ target }) => setNullableOptionals(target.checked)}
            />
          )}
        </fieldset>
        {stored && !evidence ? (
          <EmptyState icon={FileSearch} title="There are no replies to fit to">
            Sweep the source, run its tools, or drop a HAR file or a recording here.
          </EmptyState>
        ) : (
          <ReviewStatus reviewing={reviewing} problem={error ?? problem} />
        )}
        {notes.map(({ rule, message }) => (
          <Notice key={rule} tone="neutral">
            {message}
          </Notice>
        ))}
        {suggested.length > 0 && (
          <Notice tone="neutral">
            {listOf(suggested, "and", 4)}: {SUGGESTION_NOTE}
          </Notice>
        )}
        {reviewing && <ReviewBody reviewing={reviewing} />}
      </Dialog>
    </div>
  );
}
