import { useState } from "react";
import { own } from "../../core/json/value.ts";
import { mapAll, useDescriptionWith } from "../../state/project/mapping-edit.ts";
import { openIdOf, useProject } from "../../state/project/project.ts";
import { hasProxy } from "../../state/proxy/proxy.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Button } from "../../ui/Button.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { OpenProjectDialog } from "../project/OpenProjectDialog.tsx";

type ProjectNoteProps = { sourceId: string; toolId: string; isMapped: boolean };

/** Why a mapping that was made earlier may not be in force. */
export function ProjectNote({ sourceId, toolId, isMapped }: ProjectNoteProps) {
  const { problem, file, mappings } = useProject();
  const [opening, setOpening] = useState(false);
  const other = mappings.find(({ source, tools }) => openIdOf(source) === undefined && own(tools, toolId));
  const schemasId = useDescriptionWith(own(other?.tools, toolId) ?? []);

  if (problem) return <Notice tone="warning">Mappings are kept in the project file. {problem}</Notice>;
  if (isMapped) return null;
  if (other) {
    const use = schemasId && (
      <Button size="sm" onClick={() => mapAll(sourceId, schemasId, other.tools).catch(notifyError)}>
        Use them here
      </Button>
    );
    return (
      <Notice action={use}>
        The project file has mappings for “{other.source}”, a server with another command, folder or address.
      </Notice>
    );
  }
  if (!hasProxy || !file || file.text !== undefined) return null;
  return (
    <div className="flex items-center justify-between gap-3 text-faint text-xs">
      <span className="wrap-anywhere">Mappings are kept in {file.path}, which does not exist yet.</span>
      <Button variant="ghost" size="sm" onClick={() => setOpening(true)}>
        Use another file…
      </Button>
      {opening && <OpenProjectDialog onClose={() => setOpening(false)} />}
    </div>
  );
}
