import { useState } from "react";
import { openProject, useProject } from "../../state/project/project.ts";
import { Field, Input } from "../../ui/inputs.tsx";
import { FormDialog } from "./FormDialog.tsx";

export function OpenProjectDialog({ onClose }: { onClose(): void }) {
  const [path, setPath] = useState(useProject.getState().file?.path ?? "");
  return (
    <FormDialog
      title="Open a project file"
      action="Open"
      size="md"
      onSubmit={() => openProject(path.trim())}
      onClose={onClose}
    >
      <Field
        label="Path of the file or its folder"
        hint="Opening it runs nothing. A file that does not exist is made when you save a call."
      >
        <Input mono value={path} onChange={(event) => setPath(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
