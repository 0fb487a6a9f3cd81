import { Download } from "lucide-react";
import { plural } from "../../core/text/phrases.ts";
import { mappingsFor, useProject } from "../../state/project/project.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { VirtualList } from "../../ui/VirtualList.tsx";
import { downloadSchemas } from "./downloadSchemas.ts";
import { MappingRow } from "./MappingRow.tsx";

export function AllToolsDialog({ sourceId, onClose }: { sourceId: string; onClose: () => void }) {
  const tools = useDocument(sourceId)?.outline.tools.filter(({ hasSchema }) => !hasSchema) ?? [];
  useProject();
  const mapped = new Set(mappingsFor(sourceId).flatMap(({ tools }) => Object.keys(tools)));
  const count = tools.filter(({ id }) => mapped.has(id)).length;
  const footer = (
    <>
      <span className="mr-auto text-muted text-xs">
        {count} of {plural(tools.length, "tool")} mapped. Mappings are kept in outshape.json.
      </span>
      <Button icon={Download} disabled={count === 0} onClick={() => downloadSchemas(sourceId)}>
        Download schemas
      </Button>
    </>
  );
  return (
    <Dialog title="Tools without an output schema" size="lg" onClose={onClose} footer={footer}>
      <VirtualList
        label="Tools"
        className="-m-4"
        items={tools}
        rowHeight={37}
        keyOf={({ id }) => id}
        renderItem={({ id }) => (
          <div className="flex items-center gap-3 border-b px-4 py-1.5">
            <span className="w-1/4 shrink-0 truncate font-medium font-mono text-xs" title={id}>
              {id}
            </span>
            <MappingRow sourceId={sourceId} toolId={id} />
          </div>
        )}
      />
    </Dialog>
  );
}
