import { Check, Download, Unlink } from "lucide-react";
import { useState } from "react";
import { listOf } from "../../core/text/phrases.ts";
import { shownTargetOf, type ToolMapping, useMapping, useShownTarget } from "../../state/project/mapping.ts";
import { useSuggestions } from "../../state/project/mapping-edit.ts";
import { setMapping } from "../../state/project/project.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import { ChooseSchemaDialog } from "./ChooseSchemaDialog.tsx";
import { downloadSchemas } from "./downloadSchemas.ts";
import { Evidence } from "./Evidence.tsx";

/** Under this score the best schema is no better than a guess. */
const PLAUSIBLE = 0.45;

type ToolProps = { sourceId: string; toolId: string };

/** One tool's confirmed schemas, or else the one that suits it best. */
export function MappingRow(props: ToolProps) {
  const mapping = useMapping(props.sourceId, props.toolId);
  const [choosing, setChoosing] = useState(false);
  const choose = (
    <Button size="sm" onClick={() => setChoosing(true)}>
      {mapping ? "Change…" : "Choose…"}
    </Button>
  );
  return (
    <>
      <div className="flex min-h-6 min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1 text-xs">
        {mapping ? <Confirmed {...props} mapping={mapping} /> : <Best {...props} />}
        {(!mapping || mapping.schemasId) && choose}
      </div>
      {choosing && <ChooseSchemaDialog {...props} mapping={mapping} onClose={() => setChoosing(false)} />}
    </>
  );
}

function Confirmed({ sourceId, toolId, mapping }: ToolProps & { mapping: ToolMapping }) {
  const { schemasId, schemasName, targets } = mapping;
  const title = useDocument(schemasId)?.outline.title;
  const shown = shownTargetOf(
    mapping,
    useShownTarget(({ target }) => target),
  );
  if (schemasId === undefined) {
    return (
      <span className="wrap-anywhere text-warning">
        {listOf(targets, "or")}. Open “{schemasName}” to check replies.
      </span>
    );
  }
  return (
    <>
      <span className="flex min-w-0 flex-1 basis-40 flex-wrap items-center gap-x-1.5">
        <Check aria-label="Confirmed" role="img" className="text-success" />
        {targets.length === 1 ? (
          <span className="truncate font-mono">{shown}</span>
        ) : (
          targets.map((target) => (
            <Button
              key={target}
              variant="ghost"
              size="sm"
              className="font-mono"
              aria-pressed={target === shown}
              onClick={() => useShownTarget.setState({ target })}
            >
              {target}
            </Button>
          ))
        )}
        <span className="truncate text-faint">in {title}</span>
      </span>
      <span className="flex">
        <IconButton
          icon={Download}
          label="Download the output schema"
          onClick={() => downloadSchemas(sourceId, toolId)}
        />
        <IconButton
          icon={Unlink}
          label="Remove the mapping"
          onClick={() => setMapping(sourceId, schemasId, toolId, []).catch(notifyError)}
        />
      </span>
    </>
  );
}

function Best({ sourceId, toolId }: ToolProps) {
  const { latest, error } = useSuggestions(sourceId, toolId);
  const [best] = latest?.suggestions ?? [];
  if (!latest || !best || best.score < PLAUSIBLE) {
    const advice = latest?.replies.length
      ? "No schema resembles its name or replies."
      : "No name is close. Run it to match by its reply.";
    return (
      <span className="min-w-0 flex-1 basis-40 text-muted">
        {error ?? (latest ? advice : <Spinner label="Looking for a schema" />)}
      </span>
    );
  }
  return (
    <>
      <span className="flex min-w-0 flex-1 basis-40 flex-wrap items-center gap-x-2">
        <span className="truncate font-mono">{best.target}</span>
        <Evidence suggested={best} toolId={toolId} replies={latest.replies} />
      </span>
      <Button
        variant="primary"
        size="sm"
        onClick={() => setMapping(sourceId, best.schemasId, toolId, [best.target]).catch(notifyError)}
      >
        Confirm
      </Button>
    </>
  );
}
