import { Check, Download, TriangleAlert, Unlink } from "lucide-react";
import { useState } from "react";
import { listOf, plural } from "../../core/text/phrases.ts";
import { shownTargetOf, type ToolMapping, useMapping, useShownTarget } from "../../state/project/mapping.ts";
import {
  mapAll,
  removeMapping,
  useDescriptions,
  useDescriptionWith,
  useMissingTargets,
  useSuggestions,
} from "../../state/project/mapping-edit.ts";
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
  const missing = useMissingTargets(mapping);
  const canChoose = useDescriptions().length > 0;
  const [choosing, setChoosing] = useState(false);
  const remove = () => removeMapping(props.sourceId, props.toolId).catch(notifyError);
  const kept = mapping && { ...mapping, targets: mapping.targets.filter((target) => !missing?.includes(target)) };
  return (
    <>
      <div className="flex min-h-6 min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1 text-xs">
        {!mapping && <Best {...props} />}
        {mapping && !mapping.schemasId && <NotOpen {...props} mapping={mapping} />}
        {mapping?.schemasId && <Confirmed {...props} mapping={mapping} missing={missing} />}
        {mapping && <IconButton icon={Unlink} label="Remove the mapping" onClick={remove} />}
        {canChoose && (
          <Button size="sm" onClick={() => setChoosing(true)}>
            {mapping ? "Change…" : "Choose…"}
          </Button>
        )}
      </div>
      {choosing && (
        <ChooseSchemaDialog
          {...props}
          mapping={kept?.schemasId ? kept : undefined}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}

function Broken({ children }: { children: string }) {
  return (
    <span className="flex min-w-0 flex-1 basis-40 items-center gap-1.5 text-warning" title={children}>
      <TriangleAlert aria-label="Broken" role="img" />
      <span className="line-clamp-2 wrap-anywhere leading-3.5">{children}</span>
    </span>
  );
}

/** The description may be open all the same, from another path. */
function NotOpen({ sourceId, mapping: { schemasName, targets, tools } }: ToolProps & { mapping: ToolMapping }) {
  const otherId = useDescriptionWith(targets);
  const title = useDocument(otherId)?.outline.title;
  return (
    <>
      <Broken>{`${listOf(targets, "or")} is in “${schemasName}”, which is not open.`}</Broken>
      {otherId && (
        <Button
          variant="primary"
          size="sm"
          title={`Take the schemas of ${plural(Object.keys(tools).length, "tool")} from ${title}`}
          onClick={() => mapAll(sourceId, otherId, tools).catch(notifyError)}
        >
          <span className="max-w-40 truncate">Use {title}</span>
        </Button>
      )}
    </>
  );
}

function Confirmed({ sourceId, toolId, mapping, missing }: ToolProps & { mapping: ToolMapping; missing?: string[] }) {
  const { schemasId, targets } = mapping;
  const title = useDocument(schemasId)?.outline.title;
  const shown = shownTargetOf(
    mapping,
    useShownTarget(({ target }) => target),
  );
  if (missing?.length) return <Broken>{`${title} no longer has ${listOf(missing, "or")}.`}</Broken>;
  return (
    <>
      <span className="flex min-w-0 flex-1 basis-40 flex-wrap items-center gap-x-1.5">
        {missing && <Check aria-label="Confirmed" role="img" className="text-success" />}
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
      <IconButton
        icon={Download}
        label="Download the output schema"
        onClick={() => downloadSchemas(sourceId, toolId)}
      />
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
