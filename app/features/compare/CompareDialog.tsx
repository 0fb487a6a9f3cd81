import { ArrowLeftRight, Download, GitCompareArrows } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import type { Side } from "../../core/diff/comparison.ts";
import { useDocuments } from "../../state/sources/documents.ts";
import { useSources } from "../../state/sources/sources.ts";
import { type CompareSide, useCompare } from "../../state/view/compare.ts";
import { stopComparing } from "../../state/view/compare-work.ts";
import { showDialog } from "../../state/view/layout.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { download } from "../../ui/download.ts";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import type { CompareRequest } from "../../workers/judge/compare.ts";
import { Changes } from "./Changes.tsx";
import { isRunning, startingPair } from "./startingPair.ts";
import { VersionPicker } from "./VersionPicker.tsx";

const SCOPES = [
  { id: "sources", label: "Whole sources" },
  { id: "schemas", label: "Two schemas" },
] as const;
const SIDES = [
  { id: "output", label: "As outputs" },
  { id: "input", label: "As inputs" },
] as const;

export function CompareDialog({ onClose }: { onClose: () => void }) {
  const { documents } = useDocuments();
  const { sources } = useSources();
  const { start, earlier } = useCompare();
  const open = sources.flatMap((source) => {
    const document = documents.get(source.id);
    return document ? { source, document } : [];
  });
  const startTool = start?.selector && "tool" in start.selector ? start.selector : undefined;
  const [scope, setScope] = useState<"sources" | "schemas">(start?.selector ? "schemas" : "sources");
  const [side, setSide] = useState<Side>(startTool?.side ?? "output");
  const [[before, after], setPair] = useState<[CompareSide, CompareSide]>(() => startingPair(start, open, earlier));
  useEffect(() => stopComparing, []);

  const request = useMemo((): CompareRequest | undefined => {
    const [old, now] = [before, after].map((each) => {
      const document = (each.earlier ? earlier : documents).get(each.sourceId);
      const selector = scope === "schemas" ? each.selector : undefined;
      return document && { revision: document.revision, content: document.content, selector };
    });
    return old && now && { before: old, after: now, side };
  }, [before, after, scope, side, documents, earlier]);
  const running = open.find(({ source }) => source.id === after.sourceId && isRunning(source));
  const hasSides = scope === "schemas" || documents.get(after.sourceId)?.outline.kind === "schema";

  return (
    <Dialog title="Compare" size="lg" onClose={onClose}>
      <div className="flex shrink-0 flex-wrap gap-2">
        <Segmented label="What to compare" options={SCOPES} value={scope} onChange={setScope} />
        {hasSides && <Segmented label="Grade the changes" options={SIDES} value={side} onChange={setSide} />}
        {running && (
          <Button
            size="sm"
            icon={Download}
            className="ml-auto"
            onClick={() => download(`${running.source.name}.json`, running.document.content.text)}
          >
            Save a snapshot
          </Button>
        )}
      </div>
      <div className="grid shrink-0 grid-cols-[1fr_auto_1fr] items-start gap-2">
        <VersionPicker
          label="Old"
          withSchema={scope === "schemas"}
          value={before}
          onChange={(next) => setPair([next, after])}
        />
        <IconButton
          icon={ArrowLeftRight}
          label="Swap old and new"
          className="mt-0.5"
          onClick={() => setPair([after, before])}
        />
        <VersionPicker
          label="New"
          withSchema={scope === "schemas"}
          value={after}
          onChange={(next) => setPair([before, next])}
        />
      </div>
      <div className="-mx-4 -mb-4 flex min-h-0 flex-1 flex-col border-t">
        {scope === "sources" && documents.size + earlier.size < 2 ? (
          <EmptyState
            icon={GitCompareArrows}
            title="Open a second source"
            action={<Button onClick={() => showDialog("add-source")}>Open…</Button>}
          >
            Compare a live server with its snapshot or with what it was before Restart, or two versions of a
            description.
          </EmptyState>
        ) : scope === "schemas" && !(before.selector && after.selector) ? (
          <EmptyState icon={GitCompareArrows} title="Choose two schemas">
            They may come from one source or from two, such as a tool's output and the API response behind it.
          </EmptyState>
        ) : (
          request && <Changes key={JSON.stringify(request)} request={request} />
        )}
      </div>
    </Dialog>
  );
}
