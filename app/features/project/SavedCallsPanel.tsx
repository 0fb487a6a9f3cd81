import { Bookmark, Download, FolderOpen, ListChecks, Square } from "lucide-react";
import { useEffect, useState } from "react";
import { PROJECT_FILE } from "../../core/project/report.ts";
import { plural, quote } from "../../core/text/phrases.ts";
import { refreshProject, useProject } from "../../state/project/project.ts";
import { fetchValues, openCall, opensWithoutPlan, runCalls, useResults } from "../../state/project/saved-calls.ts";
import { hasProxy, useProxyTrouble } from "../../state/proxy/proxy.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { download } from "../../ui/download.ts";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import type { CallEntry } from "../../workers/documents/project.ts";
import { CallTable } from "./CallTable.tsx";
import { OpenProjectDialog } from "./OpenProjectDialog.tsx";
import { type Intent, PlanDialog } from "./PlanDialog.tsx";
import { TestReport } from "./TestReport.tsx";

const VIEWS = [
  { id: "calls", label: "Calls" },
  { id: "report", label: "Report" },
] as const;

const running = (title: string, only?: string[]): Intent => ({
  title,
  action: only ? "Run this call" : "Run these calls",
  only,
  isRun: true,
  go: async (run) => void runCalls(run),
});

const opening = (call: CallEntry): Intent => ({
  title: `Open ${quote(call.name)}`,
  action: "Open its source",
  only: [call.name],
  go: (run, plan) => fetchValues(run, plan).then(() => openCall(call)),
});

export function SavedCallsPanel() {
  const { calls, file, problem, warnings = [] } = useProject();
  const { cancel, problem: runProblem, report } = useResults();
  const trouble = useProxyTrouble();
  const [intent, setIntent] = useState<Intent>();
  const [choosingFile, setChoosingFile] = useState(false);
  const [view, setView] = useState<"calls" | "report">("calls");
  useEffect(() => void refreshProject(), []);

  const open = (call: CallEntry) =>
    opensWithoutPlan(call) || !hasProxy ? openCall(call).catch(notifyError) : setIntent(opening(call));
  const openNamed = (name: string) => calls.filter((call) => call.name === name).map(open);
  const shownReport = view === "report" ? report : undefined;
  const text = file?.text;
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="toolbar">
        {cancel ? (
          <Button size="sm" icon={Square} onClick={() => cancel.abort()}>
            Stop
          </Button>
        ) : (
          <Button
            size="sm"
            icon={ListChecks}
            title={trouble}
            disabled={calls.length === 0 || trouble !== undefined}
            onClick={() => setIntent(running(`Run ${plural(calls.length, "saved call")}`))}
          >
            Run all
          </Button>
        )}
        {report && <Segmented label="Show" options={VIEWS} value={view} onChange={setView} />}
        <Tally />
        <span title={file?.path} className="ml-auto min-w-0 truncate font-mono text-faint text-xs">
          {file?.path}
        </span>
        {hasProxy && <IconButton icon={FolderOpen} label="Open a project file" onClick={() => setChoosingFile(true)} />}
        {text !== undefined && (
          <IconButton icon={Download} label="Download the project file" onClick={() => download(PROJECT_FILE, text)} />
        )}
      </div>
      {(problem ?? runProblem) && (
        <Notice tone="danger" className="m-2">
          {problem ?? runProblem}
        </Notice>
      )}
      {warnings[0] && (
        <Notice tone="warning" className="m-2">
          {warnings[0].message}{" "}
          {warnings.length > 1 && `There ${warnings.length > 2 ? "are" : "is"} ${warnings.length - 1} more. `}
          {warnings[0].hint}
        </Notice>
      )}
      {shownReport && <TestReport report={shownReport} onOpen={openNamed} />}
      {calls.length > 0 && !shownReport && (
        <CallTable
          calls={calls}
          canRun={!cancel && !trouble}
          onOpen={open}
          onRun={({ name }) => setIntent(running(`Run ${quote(name)}`, [name]))}
        />
      )}
      {calls.length === 0 && file && !problem && (
        <EmptyState icon={Bookmark} title="No saved calls">
          Save call, above a tool's arguments, keeps it in {PROJECT_FILE}. Then Run all checks every one here, and{" "}
          <code>outshape test</code> does so in CI.
        </EmptyState>
      )}
      {intent && <PlanDialog intent={intent} onClose={() => setIntent(undefined)} />}
      {choosingFile && <OpenProjectDialog onClose={() => setChoosingFile(false)} />}
    </div>
  );
}

function Tally() {
  const calls = useProject((project) => project.calls);
  const { results, waiting } = useResults();
  const ended = calls.flatMap(({ name }) => results.get(name) ?? []);
  const passed = ended.filter((result) => result.passed).length;
  const counts = ended.length > 0 ? [`${passed} passed`, `${ended.length - passed} failed`] : [];
  return (
    <output aria-label="Results" className="shrink-0 pl-1 text-muted text-xs">
      {[...counts, ...(waiting.length > 0 ? [`${waiting.length} to go`] : [])].join(", ")}
    </output>
  );
}
