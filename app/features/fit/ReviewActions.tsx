import { Download } from "lucide-react";
import { useState } from "react";
import { messageOf } from "../../core/problem.ts";
import { listOf } from "../../core/text/phrases.ts";
import { writablePath } from "../../state/fit/review.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { useSource } from "../../state/sources/sources.ts";
import { notify } from "../../state/view/notices.ts";
import { Button } from "../../ui/Button.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { download } from "../../ui/download.ts";
import type { Reviewing } from "./useReview.ts";

type Props = { sourceId: string; reviewing: Reviewing | undefined; onClose: () => void };

const fileName = (path: string) => path.split(/[\\/]/).at(-1) ?? path;

/** The footer of a review: the accepted changes to copy, download or write. */
export function ReviewActions({ sourceId, reviewing, onClose }: Props) {
  const source = useSource(sourceId);
  const isMcp = useDocument(sourceId)?.outline.kind === "mcp";
  const [{ problem, isWriting }, setState] = useState<{ problem?: string; isWriting?: boolean }>({});
  if (!reviewing) return <Button onClick={onClose}>Cancel</Button>;

  const { review, accepted, found } = reviewing;
  const path = found.isEditable ? writablePath(source) : undefined;
  const hasChanges = accepted.length > 0;
  const fail = (error: unknown) => setState({ problem: messageOf(error) });
  const saveButton = (label: string, make: () => Promise<{ name: string; text: string }>) => (
    <Button
      variant="ghost"
      size="sm"
      icon={Download}
      aria-label={`Download the ${label.toLowerCase()}`}
      onClick={() => make().then(({ name, text }) => download(name, text), fail)}
    >
      {label}
    </Button>
  );
  function write(): void {
    setState({ isWriting: true });
    review.write(accepted).then((paths) => {
      onClose();
      notify(`Wrote ${listOf(paths.map(fileName), "and", 4)}.`, "success");
    }, fail);
  }
  return (
    <div className="flex min-w-0 flex-1 flex-wrap items-center justify-end gap-2">
      <p role="alert" className="wrap-anywhere min-w-0 flex-1 text-danger text-xs">
        {problem}
      </p>
      {isMcp && (hasChanges || found.suggested.length > 0) && (
        <>
          <CopyButton label="Copy as JSON Schema" showLabel text={() => review.work.schemasText(accepted, "json")} />
          <CopyButton label="Copy as Zod" showLabel text={() => review.work.schemasText(accepted, "zod")} />
        </>
      )}
      {hasChanges && (
        <>
          <CopyButton label="Copy the diff" showLabel text={() => review.diff(accepted)} />
          {saveButton("Diff", async () => ({ name: "fit.diff", text: await review.diff(accepted) }))}
          {saveButton("Overlay", () => review.work.overlayText(accepted))}
          {!path && saveButton(isMcp ? "Tool list" : "Fitted file", () => review.work.copyText(accepted))}
        </>
      )}
      <Button onClick={onClose}>Done</Button>
      {path && hasChanges && (
        <Button
          variant="primary"
          title={`Change ${path}, or the files that it refers to`}
          disabled={isWriting}
          onClick={write}
        >
          Write to {fileName(path)}
        </Button>
      )}
    </div>
  );
}
