import { useState } from "react";
import { useProject } from "../../state/project/project.ts";
import { type NewCall, saveCall } from "../../state/project/saved-calls.ts";
import { useTool } from "../../state/sources/tool.ts";
import { showPanel } from "../../state/view/layout.ts";
import { notify } from "../../state/view/notices.ts";
import { Field, Input } from "../../ui/inputs.tsx";
import { FormDialog } from "./FormDialog.tsx";

export function SaveCallDialog({ call, onClose }: { call: Omit<NewCall, "name">; onClose(): void }) {
  const { calls, file } = useProject();
  const tool = useTool(call.sourceId, call.toolId);
  const [typed, setTyped] = useState(call.toolId);
  const [status, setStatus] = useState("");
  const name = typed.trim();
  const replaces = calls.some((each) => each.name === name);

  async function save() {
    await saveCall({ ...call, name, expectStatus: status === "" ? undefined : Number(status) });
    notify(`Saved “${name}”.`, "success", { label: "Show saved calls", run: () => showPanel("saved") });
  }
  return (
    <FormDialog
      title="Save call"
      action={replaces ? "Replace" : "Save"}
      disabled={name === ""}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Name" hint={replaces ? "A saved call has this name, and will be replaced." : undefined}>
        <Input
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onFocus={(event) => event.target.select()}
        />
      </Field>
      {tool?.kind === "http" && (
        <Field label="Expected status">
          <Input
            inputMode="numeric"
            pattern="[1-5]\d\d"
            title="A status from 100 to 599"
            placeholder="Any under 400"
            value={status}
            onChange={(event) => setStatus(event.target.value)}
          />
        </Field>
      )}
      <p className="wrap-anywhere text-muted text-xs/4.5">
        It goes into <span className="font-mono">{file?.path}</span>, with an environment variable in place of each
        secret.
      </p>
    </FormDialog>
  );
}
