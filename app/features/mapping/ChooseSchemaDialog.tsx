import { useState } from "react";
import { messageOf } from "../../core/problem.ts";
import { listOf } from "../../core/text/phrases.ts";
import type { ToolMapping } from "../../state/project/mapping.ts";
import { type Suggested, useDescriptions, useSuggestions } from "../../state/project/mapping-edit.ts";
import { setMapping } from "../../state/project/project.ts";
import { useDocuments } from "../../state/sources/documents.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Checkbox, SearchInput } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Evidence } from "./Evidence.tsx";

type ChooseSchemaProps = { sourceId: string; toolId: string; mapping?: ToolMapping; onClose: () => void };

export function ChooseSchemaDialog({ sourceId, toolId, mapping, onClose }: ChooseSchemaProps) {
  const [filter, setFilter] = useState("");
  const [chosen, setChosen] = useState({ schemasId: mapping?.schemasId, targets: mapping?.targets ?? [] });
  const [failure, setFailure] = useState<string>();
  const { latest, error } = useSuggestions(sourceId, toolId, filter);
  const { documents } = useDocuments();
  const several = useDescriptions().length > 1;

  const isChosen = ({ schemasId, target }: Suggested) =>
    chosen.schemasId === schemasId && chosen.targets.includes(target);
  function toggle(suggested: Suggested) {
    // A tool's alternatives all come from one description.
    const others =
      chosen.schemasId === suggested.schemasId ? chosen.targets.filter((each) => each !== suggested.target) : [];
    setChosen({
      schemasId: suggested.schemasId,
      targets: isChosen(suggested) ? others : [...others, suggested.target],
    });
  }
  async function confirm(schemasId: string) {
    try {
      await setMapping(sourceId, schemasId, toolId, chosen.targets);
      onClose();
    } catch (problem) {
      setFailure(messageOf(problem));
    }
  }

  const footer = (
    <>
      <span className="mr-auto truncate text-muted text-xs">
        {listOf(chosen.targets, "or", 3) || "Choose several if it returns one or another."}
      </span>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        disabled={chosen.targets.length === 0}
        onClick={() => chosen.schemasId && confirm(chosen.schemasId)}
      >
        Confirm
      </Button>
    </>
  );
  return (
    <Dialog title={`What does ${toolId} return?`} onClose={onClose} footer={footer}>
      <SearchInput
        label="Find a schema or route"
        className="shrink-0"
        value={filter}
        onChange={({ target }) => setFilter(target.value)}
      />
      {(failure ?? error) && <Notice tone="danger">{failure ?? error}</Notice>}
      <ul aria-label="Schemas, best first" className="-mx-2 h-80 overflow-y-auto">
        {latest?.suggestions.map((suggested) => (
          <li
            key={`${suggested.schemasId} ${suggested.target}`}
            className="flex items-center gap-2 rounded px-2 hover:bg-hover"
          >
            <Checkbox
              className="min-w-0 flex-1"
              checked={isChosen(suggested)}
              onChange={() => toggle(suggested)}
              label={<span className="truncate font-mono text-xs">{suggested.target}</span>}
            />
            {several && (
              <span className="max-w-32 truncate text-faint text-xs">
                {documents.get(suggested.schemasId)?.outline.title}
              </span>
            )}
            <Evidence
              suggested={suggested}
              toolId={toolId}
              replies={isChosen(suggested) ? latest.replies : undefined}
            />
          </li>
        ))}
        {latest?.suggestions.length === 0 && (
          <li className="p-2 text-muted text-xs">No schema or route has that in its name.</li>
        )}
      </ul>
    </Dialog>
  );
}
