import { useMemo, useState } from "react";
import type { PlannedTool } from "../../core/sweep/model.ts";
import { withCommas } from "../../core/text/phrases.ts";
import { Button } from "../../ui/Button.tsx";
import { Checkbox, SearchInput } from "../../ui/inputs.tsx";
import { MethodLabel } from "../../ui/MethodLabel.tsx";
import { VirtualList } from "../../ui/VirtualList.tsx";
import type { SourceOutline } from "../../workers/documents/open.ts";

type Props = {
  outline: SourceOutline;
  tools: PlannedTool[];
  isTicked(tool: PlannedTool): boolean;
  onTick(ids: string[], tick: boolean): void;
};

/** Reads come first, then the skipped reads, then all that writes. A tick moves no row. */
export function PlanList({ outline, tools, isTicked, onTick }: Props) {
  const [filter, setFilter] = useState("");
  const entries = useMemo(() => new Map(outline.tools.map((tool) => [tool.id, tool])), [outline]);
  const shown = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    const rank = ({ id, reason }: PlannedTool) =>
      !reason ? 0 : /^(GET|HEAD)$/.test(entries.get(id)?.method ?? "GET") ? 1 : 2;
    const matches = ({ id }: PlannedTool) =>
      `${id} ${entries.get(id)?.path ?? ""} ${entries.get(id)?.group ?? ""}`.toLowerCase().includes(wanted);
    const harmless = (tool: PlannedTool) => (tool.isUnticked ? { ...tool, reason: undefined } : tool);
    return tools
      .filter(matches)
      .map(harmless)
      .sort((a, b) => rank(a) - rank(b));
  }, [tools, entries, filter]);
  // With a filter such as `get_`, the user has said which are reads.
  const isFiltered = filter.trim() !== "";
  const reads = shown.filter(({ reason }) => isFiltered || !reason);
  const ticked = tools.filter(isTicked).length;
  const isAnyTicked = shown.some(isTicked);
  return (
    <div className="flex min-h-40 flex-col rounded-md border" style={{ height: Math.min(tools.length * 28 + 40, 360) }}>
      <div className="toolbar px-1.5">
        <SearchInput
          label="Filter the plan"
          className="w-52"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <span className="ml-auto truncate text-faint text-xs tabular-nums">
          {withCommas(ticked)} to call, {withCommas(tools.length - ticked)} skipped
        </span>
        <Button
          variant="ghost"
          size="sm"
          disabled={!isAnyTicked && reads.length === 0}
          onClick={() =>
            onTick(
              (isAnyTicked ? shown : reads).map(({ id }) => id),
              !isAnyTicked,
            )
          }
        >
          {isFiltered ? (isAnyTicked ? "Untick these" : "Tick these") : isAnyTicked ? "Untick all" : "Tick the reads"}
        </Button>
      </div>
      <VirtualList
        label="Plan"
        items={shown}
        keyOf={({ id }) => id}
        renderItem={(tool) => {
          const { method, path } = entries.get(tool.id) ?? {};
          return (
            <div className="flex h-7 items-center gap-2 px-2.5">
              <Checkbox
                className="min-w-0 max-w-3/5 shrink-0"
                label={<span className="truncate font-mono text-xs">{tool.id}</span>}
                checked={isTicked(tool)}
                disabled={tool.isImpossible || tool.missing !== undefined}
                onChange={(event) => onTick([tool.id], event.target.checked)}
              />
              <span
                title={[path, tool.reason].filter(Boolean).join("\n")}
                className="ml-auto flex min-w-0 items-baseline gap-1.5 text-faint text-xs"
              >
                {method && !tool.reason && <MethodLabel method={method} />}
                <span className="truncate">{tool.reason ?? path}</span>
              </span>
            </div>
          );
        }}
      />
    </div>
  );
}
