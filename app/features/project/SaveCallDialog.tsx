import { clsx } from "clsx";
import { useDeferredValue, useState } from "react";
import type { Preview } from "../../core/project/preview.ts";
import { plural } from "../../core/text/phrases.ts";
import { useProject } from "../../state/project/project.ts";
import { type NewCall, previewCall, saveCall, suggestedName } from "../../state/project/saved-calls.ts";
import { useQuery } from "../../state/query.ts";
import { useTool } from "../../state/sources/tool.ts";
import { showPanel } from "../../state/view/layout.ts";
import { notify, notifyError } from "../../state/view/notices.ts";
import { Field, Input, Select } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { FormDialog } from "./FormDialog.tsx";

const OUTCOMES = {
  "": "Valid, or no schema",
  valid: "Valid",
  "tool-error": "Tool error",
  invalid: "Invalid",
  unchecked: "Unchecked",
};

export function SaveCallDialog({ call, onClose }: { call: Omit<NewCall, "name">; onClose(): void }) {
  const { calls, file } = useProject();
  const tool = useTool(call.sourceId, call.toolId);
  // Each is unset until the user changes it, and until then follows the call of that name.
  const [typed, setTyped] = useState<string>();
  const [status, setStatus] = useState<string>();
  const [outcome, setOutcome] = useState<NewCall["outcome"]>();
  const shownName = typed ?? suggestedName(call.sourceId, call.toolId);
  const name = shownName.trim();
  const old = calls.find((each) => each.name === name);
  const shownStatus = status ?? String(old?.expectStatus ?? "");
  const expectStatus = /^[1-5]\d\d$/.test(shownStatus) && tool?.kind === "http" ? Number(shownStatus) : null;
  const whole = { ...call, name, expectStatus, outcome: outcome === undefined ? (old?.outcome ?? null) : outcome };
  const previewed = useDeferredValue(name || call.toolId);
  const { latest, error } = useQuery(
    () => previewCall({ ...whole, name: previewed }),
    [previewed, expectStatus, whole.outcome, file],
  );

  async function save() {
    const undo = await saveCall(whole);
    if (old) notify(`Replaced “${name}”.`, "success", { label: "Undo", run: () => undo().catch(notifyError) });
    else notify(`Saved “${name}”.`, "success", { label: "Show saved calls", run: () => showPanel("saved") });
  }
  return (
    <FormDialog
      title="Save call"
      size="md"
      action={old ? "Replace" : "Save"}
      disabled={name === ""}
      known={error}
      onSubmit={save}
      onClose={onClose}
    >
      <div className="grid grid-cols-[1fr_11rem] items-start gap-3">
        <Field label="Name">
          <Input
            value={shownName}
            onChange={(event) => setTyped(event.target.value)}
            onFocus={(event) => event.target.select()}
          />
        </Field>
        {tool?.kind === "http" ? (
          <Field label="Expected status">
            <Input
              inputMode="numeric"
              pattern="[1-5]\d\d"
              title="A status from 100 to 599"
              placeholder="Any under 400"
              value={shownStatus}
              onChange={(event) => setStatus(event.target.value)}
            />
          </Field>
        ) : (
          <Field label="Expected verdict">
            <Select
              value={whole.outcome ?? ""}
              onChange={(event) => setOutcome((event.target.value || null) as NewCall["outcome"])}
            >
              {Object.entries(OUTCOMES).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
        )}
      </div>
      <p className="wrap-anywhere text-muted text-xs/4.5">
        {old ? "This changes the call of that name in " : "This goes into "}
        <span className="font-mono">{file?.path}</span>:
      </p>
      {error ? <Notice tone="danger">{error}</Notice> : latest && <Written {...latest} />}
    </FormDialog>
  );
}

function Written({ lines, more, variables }: Preview) {
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section aria-label="What is written" tabIndex={0} className="code-block max-h-72 overflow-auto">
        {lines.map(({ text, change }, at) => (
          <div
            // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat
            key={at}
            className={clsx(
              "whitespace-pre-wrap",
              change === "added" && "bg-success-soft",
              change === "removed" && "bg-danger-soft",
            )}
          >
            {change === "added" ? "+" : change === "removed" ? "-" : " "} {text}
          </div>
        ))}
        {more > 0 && <div className="text-muted">{plural(more, "more line")}</div>}
      </section>
      {variables.length > 0 && (
        <p className="wrap-anywhere text-muted text-xs/4.5">
          Each secret stays out of the file. In CI, set <span className="font-mono">{variables.join(", ")}</span>.
        </p>
      )}
    </>
  );
}
