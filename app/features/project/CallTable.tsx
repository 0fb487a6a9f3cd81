import { ArrowDown, ArrowUp, Check, Play, Trash2, X } from "lucide-react";
import { useState } from "react";
import type { CallResult } from "../../core/project/report.ts";
import { plural } from "../../core/text/phrases.ts";
import { moveCall, removeCall, useResults } from "../../state/project/saved-calls.ts";
import { notify, notifyError } from "../../state/view/notices.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Menu } from "../../ui/Menu.tsx";
import { OutcomeBadge } from "../../ui/Outcome.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import type { CallEntry } from "../../workers/documents/project.ts";

type Actions = { canRun: boolean; onOpen(call: CallEntry): void; onRun(call: CallEntry): void };

const PAGE = 50;

export function CallTable({ calls, ...actions }: Actions & { calls: CallEntry[] }) {
  const [most, setMost] = useState(PAGE);
  return (
    <div className="min-h-0 flex-1 overflow-auto">
      <table aria-label="Saved calls" className="data-table table-fixed">
        <thead className="sticky top-0 z-1 bg-surface">
          <tr>
            <th className="w-1/4">Name</th>
            <th className="w-1/5 max-md:hidden">Tool</th>
            <th className="w-28">Verdict</th>
            <th>Details</th>
            <th className="w-18">
              <span className="sr-only">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {calls.slice(0, most).map((call, at) => (
            <CallRow key={call.name} call={call} isFirst={at === 0} isLast={at === calls.length - 1} {...actions} />
          ))}
        </tbody>
      </table>
      {calls.length > most && (
        <Button variant="ghost" size="sm" className="m-2" onClick={() => setMost(most + PAGE)}>
          Show more of the other {plural(calls.length - most, "call")}
        </Button>
      )}
    </div>
  );
}

function CallRow({
  call,
  isFirst,
  isLast,
  canRun,
  onOpen,
  onRun,
}: Actions & { call: CallEntry; isFirst: boolean; isLast: boolean }) {
  const { name, source, tool } = call;
  const result = useResults(({ results }) => results.get(name));
  const isRunning = useResults(({ waiting }) => waiting[0] === name);
  const remove = () =>
    removeCall(name).then(
      (undo) => notify(`Removed “${name}”.`, "info", { label: "Undo", run: () => undo().catch(notifyError) }),
      notifyError,
    );
  const items = [
    { label: "Move up", icon: ArrowUp, disabled: isFirst, onSelect: () => moveCall(name, -1).catch(notifyError) },
    { label: "Move down", icon: ArrowDown, disabled: isLast, onSelect: () => moveCall(name, 1).catch(notifyError) },
    { label: "Remove", icon: Trash2, danger: true, onSelect: remove },
  ];
  return (
    <tr className="leading-4.5 hover:bg-hover">
      <td>
        <div className="flex items-center gap-2">
          {isRunning ? <Spinner label="Running" /> : <PassMark result={result} />}
          <button
            type="button"
            title="Open in the playground"
            className="wrap-anywhere cursor-pointer text-left font-medium hover:underline"
            onClick={() => onOpen(call)}
          >
            {name}
          </button>
        </div>
      </td>
      <td title={`${source}: ${tool}`} className="truncate font-mono text-muted max-md:hidden">
        <span className="text-faint">{source} </span>
        {tool}
      </td>
      <td>{result && <OutcomeBadge outcome={result.outcome} />}</td>
      <td className="wrap-anywhere">{result && <Details result={result} />}</td>
      <td>
        <div className="-my-0.75 flex justify-end">
          <IconButton icon={Play} label={`Try ${name}`} disabled={!canRun} onClick={() => onRun(call)} />
          <Menu label={`More for ${name}`} items={items} />
        </div>
      </td>
    </tr>
  );
}

/** Passing is more than the verdict: a 404 that keeps to its schema is valid, and still may not pass. */
function PassMark({ result }: { result?: CallResult }) {
  if (!result) return <span className="size-3.5 shrink-0" />;
  const [Icon, label, color] = result.passed ? [Check, "Passed", "text-success"] : [X, "Did not pass", "text-danger"];
  return <Icon role="img" aria-label={label} className={color} />;
}

function Details({ result: { failure, status, elapsedMs, findings, known } }: { result: CallResult }) {
  const faults = findings.filter(({ severity }) => severity === "error");
  const place = faults.find(({ message }) => message === failure)?.dataPointers?.[0];
  const facts = [
    known && "in the baseline",
    faults.length > 1 && plural(faults.length, "fault"),
    status && `HTTP ${status}`,
    elapsedMs !== undefined && `${elapsedMs} ms`,
  ];
  return (
    <p className="line-clamp-3" title={failure}>
      {place && <span className="font-mono text-danger">{place} </span>}
      {failure} <span className="text-faint">{facts.filter(Boolean).join(" · ")}</span>
    </p>
  );
}
