import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { uploadOf } from "../../core/form/files.ts";
import { useCallTarget } from "../../state/runs/call-target.ts";
import { replaceDraft } from "../../state/runs/drafts.ts";
import { startRun } from "../../state/runs/lifecycle.ts";
import { originOf } from "../../state/runs/settings.ts";
import { useTimeLimit } from "../../state/runs/time-limit.ts";
import { useTool } from "../../state/sources/tool.ts";
import { notifyError } from "../../state/view/notices.ts";
import { lazyPart } from "../../ui/lazyPart.tsx";
import { Menu } from "../../ui/Menu.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import type { Input } from "../../workers/documents/form.ts";
import { SaveCallButton } from "../project/SaveCallButton.tsx";
import { SecretFieldsButton } from "../secrets/SecretFieldsButton.tsx";
import { ArgumentWarnings } from "./ArgumentWarnings.tsx";
import { FormTab, JsonTab } from "./editors.tsx";
import { RunBar, Unavailable } from "./RunBar.tsx";
import { type Arguments, formWorker } from "./useArguments.ts";
import { useWarnings } from "./useWarnings.ts";

const RequestSettings = lazyPart(async () => (await import("../request/RequestSettings.tsx")).RequestSettings);

const TABS = [
  { id: "form", label: "Form" },
  { id: "json", label: "JSON" },
  { id: "request", label: "Request" },
] as const;

type TabId = (typeof TABS)[number]["id"];

/** The next tool opens in the editor that was used last. */
let lastEditor: TabId = "form";

export function ArgumentsPane({ input, args }: { input: Input; args: Arguments }) {
  const { sourceId, toolId } = input;
  const tool = useTool(sourceId, toolId);
  const { where, unavailable } = useCallTarget(sourceId, toolId);
  const timeoutMs = useTimeLimit((limit) => limit.ms);
  const warnings = useWarnings(input, args, !unavailable);
  const [tab, setTab] = useState(lastEditor);
  const call = { sourceId, toolId, argumentsText: args.text };
  const canRun = tool !== undefined && !unavailable && !args.problem;
  const upload = useMemo(() => tool && uploadOf(tool, input.mediaType), [tool, input]);
  const origin = originOf(sourceId);
  const hasVariables = origin?.kind === "mcp-stdio" && Object.keys(origin.program.env ?? {}).length > 0;
  const hasSettings = hasVariables || (tool !== undefined && tool.kind !== "mcp");

  function showTab(id: TabId) {
    if (id !== "request") lastEditor = id;
    setTab(id);
  }
  function run() {
    if (canRun) void startRun(call);
  }
  function fill(fields: "required" | "all") {
    formWorker.exampleText(input, fields).then((text) => replaceDraft(sourceId, toolId, text), notifyError);
  }
  useRunKey(run);

  const actions = (
    <>
      <SecretFieldsButton {...call} />
      <SaveCallButton {...call} timeoutMs={timeoutMs} />
      <Menu
        label="Fill or reset"
        items={[
          { label: "Fill required fields with examples", onSelect: () => fill("required") },
          { label: "Fill all fields with examples", onSelect: () => fill("all") },
          { label: "Reset", onSelect: () => replaceDraft(sourceId, toolId, args.startText) },
        ]}
      />
    </>
  );
  return (
    <>
      {/* Above the arguments, so that Run stays under the pointer while they grow and warnings come and go. */}
      <RunBar {...{ sourceId, toolId, where, canRun }} changesThings={tool?.changesThings} onRun={run} />
      {unavailable && (
        <Unavailable
          reason={unavailable}
          onSettings={hasSettings && tab !== "request" && !where ? () => showTab("request") : undefined}
        />
      )}
      <Tabs
        label="Editor"
        tabs={hasSettings ? TABS : TABS.slice(0, 2)}
        value={tab}
        onChange={showTab}
        actions={actions}
      >
        {tab === "form" && (
          <FormTab args={args} findings={warnings.findings} upload={upload} onJson={() => showTab("json")} />
        )}
        {tab === "json" && <JsonTab input={input} args={args} onSubmit={run} />}
        {tab === "request" && <RequestSettings {...call} />}
      </Tabs>
      <ArgumentWarnings {...warnings} problem={tab === "form" ? undefined : args.problem} />
    </>
  );
}

/** Ctrl+Enter runs from anywhere in the page, unless a dialog or an editor has a use of its own for it. */
function useRunKey(run: () => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    if (event.repeat || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
