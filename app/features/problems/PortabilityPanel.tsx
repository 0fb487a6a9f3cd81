import { useEffect, useState } from "react";
import { CLIENT_IDS, COMMON_CLIENT_IDS, type Portability } from "../../core/lint/portability/clients.ts";
import { messageOf } from "../../core/problem.ts";
import type { SourceContent } from "../../core/wire/content.ts";
import { SOURCE_JOB_MS, withOwnJudge } from "../../state/judge/worker.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { Button } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import { type Cell, PortabilityTable } from "./PortabilityTable.tsx";
import { RuleList } from "./RuleList.tsx";
import { Working } from "./Working.tsx";

const COLUMNS = { common: COMMON_CLIENT_IDS, all: CLIENT_IDS };

const tables = new WeakMap<SourceContent, Portability>();

export function PortabilityPanel({ sourceId }: { sourceId: string }) {
  const document = useDocument(sourceId);
  if (!document) return null;
  if (document.outline.tools.length === 0) return <EmptyState title="This source has no tools" />;
  return (
    <Panel
      key={`${sourceId} ${document.revision}`}
      sourceId={sourceId}
      content={document.content}
      isMcp={document.outline.kind === "mcp"}
    />
  );
}

function Panel({ sourceId, content, isMcp }: { sourceId: string; content: SourceContent; isMcp: boolean }) {
  const [table, setTable] = useState(tables.get(content));
  const [problem, setProblem] = useState<string>();
  const [columns, setColumns] = useState<keyof typeof COLUMNS>("common");
  const [chosen, setCell] = useState<Cell>();
  const cell = chosen && COLUMNS[columns].includes(chosen.client) ? chosen : undefined;
  const isWanted = !table && problem === undefined;
  useEffect(() => {
    if (!isWanted) return;
    const left = new AbortController();
    withOwnJudge(left.signal, (judge) => judge.group("definitions", SOURCE_JOB_MS).portability(content)).then(
      (made) => setTable(tables.set(content, made).get(content)),
      (error) => left.signal.aborted || setProblem(messageOf(error)),
    );
    return () => left.abort();
  }, [content, isWanted]);

  if (problem !== undefined) {
    return (
      <EmptyState
        title="The tools were not compared"
        action={<Button onClick={() => setProblem(undefined)}>Try again</Button>}
      >
        {problem}
      </EmptyState>
    );
  }
  if (!table)
    return <Working onCancel={() => setProblem("Cancelled.")}>Holding each tool to each client's rules…</Working>;
  return (
    <section aria-label="Portability" className="flex min-h-0 flex-1 max-md:flex-col">
      <PortabilityTable table={table} clients={COLUMNS[columns]} cell={cell} onCell={setCell} />
      <ScrollRegion
        label="Rules"
        className="flex shrink-0 flex-col overflow-y-auto max-md:max-h-1/2 max-md:border-t md:w-80 md:border-l"
      >
        <div className="flex shrink-0 border-b px-3 py-1.5">
          <Segmented
            label="Clients"
            value={columns}
            onChange={setColumns}
            options={[
              { id: "common", label: "Common clients" },
              { id: "all", label: "All, with strict modes" },
            ]}
          />
        </div>
        {cell ? (
          <RuleList sourceId={sourceId} table={table} cell={cell} />
        ) : (
          <p className="px-3 py-1.5 text-muted text-xs/4.5">
            A dot means that the tool breaks no known rule of that client. Choose a mark to read the rule and its
            source. A client may refuse what the specification allows.
            {!isMcp && " Each tool is taken as a model would be offered it: its id and its arguments."}
          </p>
        )}
      </ScrollRegion>
    </section>
  );
}
