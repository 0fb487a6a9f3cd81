import { useState } from "react";
import { useMapping } from "../../state/project/mapping.ts";
import { useDescriptions } from "../../state/project/mapping-edit.ts";
import { showDialog } from "../../state/view/layout.ts";
import { Button } from "../../ui/Button.tsx";
import { AllToolsDialog } from "./AllToolsDialog.tsx";
import { MappingRow } from "./MappingRow.tsx";
import { ProjectNote } from "./ProjectNote.tsx";

/** Offers a schema from an open description to a tool that has none. */
export function MappingPanel({ sourceId, toolId }: { sourceId: string; toolId: string }) {
  const descriptions = useDescriptions();
  const mapping = useMapping(sourceId, toolId);
  const [showAll, setShowAll] = useState(false);
  return (
    <section
      aria-label="Mapping"
      className="flex shrink-0 flex-col gap-1 -mt-px border-y bg-canvas px-3 py-2 last:border-b-0"
    >
      {descriptions.length > 0 || mapping ? (
        <>
          <div className="flex items-center justify-between gap-2">
            <h3 className="section-title">{mapping ? "Replies are held to" : "Borrow a schema"}</h3>
            <Button variant="ghost" size="sm" onClick={() => setShowAll(true)}>
              All tools…
            </Button>
          </div>
          <MappingRow key={toolId} sourceId={sourceId} toolId={toolId} />
        </>
      ) : (
        <div className="flex items-center justify-between gap-3 text-muted text-xs">
          Does it wrap an API? Open that description to borrow a schema.
          <Button size="sm" onClick={() => showDialog("add-source")}>
            Open…
          </Button>
        </div>
      )}
      <ProjectNote sourceId={sourceId} toolId={toolId} isMapped={Boolean(mapping)} />
      {showAll && <AllToolsDialog sourceId={sourceId} onClose={() => setShowAll(false)} />}
    </section>
  );
}
