import { CircleCheck } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import type { CheckReport } from "../../core/lint/model.ts";
import type { Severity } from "../../core/model.ts";
import { plural } from "../../core/text/phrases.ts";
import { cancelCheck, startCheck, useProblems } from "../../state/judge/problems.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { Button } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { SearchInput } from "../../ui/inputs.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import { VirtualList } from "../../ui/VirtualList.tsx";
import { OverviewLine, type ToolGroup, ToolLinks } from "./OverviewLine.tsx";
import { ProblemRow } from "./ProblemRow.tsx";
import { showPlace } from "./showPlace.ts";
import { Working } from "./Working.tsx";

export function ProblemsPanel({ sourceId }: { sourceId: string }) {
  const content = useDocument(sourceId)?.content;
  const check = useProblems(({ checks }) => checks[sourceId]);
  useEffect(() => {
    if (content) void startCheck(sourceId, content);
  }, [sourceId, content]);

  if (check?.state === "failed") {
    const again = content && <Button onClick={() => startCheck(sourceId, content, true)}>Check again</Button>;
    return (
      <EmptyState title="The definitions were not checked" action={again}>
        {check.reason}
      </EmptyState>
    );
  }
  if (check?.state !== "done")
    return <Working onCancel={() => cancelCheck(sourceId)}>Checking the definitions…</Working>;
  return <Problems key={sourceId} sourceId={sourceId} report={check.report} examplesPending={check.examplesPending} />;
}

type ProblemsProps = { sourceId: string; report: CheckReport; examplesPending: boolean };

function Problems({ sourceId, report: { findings, overview }, examplesPending }: ProblemsProps) {
  const allTools = useDocument(sourceId)?.outline.tools.length ?? 0;
  const [severity, setSeverity] = useState<Severity | "all">("all");
  const [query, setQuery] = useState("");
  const [group, setGroup] = useState<ToolGroup>();
  const [chosen, setChosen] = useState<(typeof findings)[number]>();
  const matches = useMemo(() => {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    return (...texts: (string | undefined)[]) => words.every((word) => texts.join(" ").toLowerCase().includes(word));
  }, [query]);
  const shown = useMemo(
    () =>
      findings.filter(
        (finding) =>
          (severity === "all" || finding.severity === severity) &&
          matches(finding.message, finding.rule, finding.toolId, finding.schema),
      ),
    [findings, severity, matches],
  );
  const tools = useMemo(() => group && overview[group].filter((id) => matches(id)), [overview, group, matches]);
  const count = (wanted: Severity) => plural(findings.filter((finding) => finding.severity === wanted).length, wanted);

  return (
    <section aria-label="Problems" className="flex min-h-0 flex-1 flex-col">
      <div className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b px-3 py-1">
        {findings.length > 0 && (
          <Segmented
            label="Severity"
            value={severity}
            onChange={(next) => {
              setSeverity(next);
              setGroup(undefined);
            }}
            options={[
              { id: "all", label: "All" },
              { id: "error", label: count("error") },
              { id: "warning", label: count("warning") },
            ]}
          />
        )}
        {(findings.length > 0 || group) && (
          <SearchInput
            label="Find a problem"
            className="w-48"
            value={query}
            onChange={({ target }) => setQuery(target.value)}
          />
        )}
        {examplesPending && (
          <span className="flex items-center gap-1.5 text-faint text-xs">
            <Spinner /> Checking examples
            <Button variant="ghost" size="sm" onClick={() => cancelCheck(sourceId)}>
              Cancel
            </Button>
          </span>
        )}
        <OverviewLine overview={overview} allTools={allTools} group={group} onGroup={setGroup} />
      </div>
      {tools ? (
        <ToolLinks sourceId={sourceId} ids={tools} />
      ) : shown.length > 0 ? (
        <VirtualList
          label="Problems found"
          items={shown}
          keyOf={(_, index) => index}
          rowHeight={46}
          selectedIndex={chosen ? shown.indexOf(chosen) : -1}
          onSelect={(finding) => {
            setChosen(finding);
            void showPlace(sourceId, finding);
          }}
          renderItem={(finding) => <ProblemRow sourceId={sourceId} finding={finding} isChosen={finding === chosen} />}
        />
      ) : findings.length > 0 ? (
        <EmptyState title="No problem matches" />
      ) : (
        <EmptyState icon={CircleCheck} title="No faults in the definitions" />
      )}
    </section>
  );
}
