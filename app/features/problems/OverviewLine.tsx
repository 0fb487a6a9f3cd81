import type { Overview } from "../../core/lint/model.ts";
import { plural } from "../../core/text/phrases.ts";
import { navigate } from "../../state/view/selection.ts";
import { Button } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { VirtualList } from "../../ui/VirtualList.tsx";

export type ToolGroup = "withoutSchema" | "saysNothing";

const GROUPS = [
  { id: "withoutSchema", words: "without", title: "Tools that have no output schema" },
  { id: "saysNothing", words: "saying nothing", title: "Tools whose output schema allows any object or any value" },
] as const;

type OverviewLineProps = {
  overview: Overview;
  allTools: number;
  group?: ToolGroup;
  onGroup: (group: ToolGroup | undefined) => void;
};

export function OverviewLine({ overview, allTools, group, onGroup }: OverviewLineProps) {
  const { tools, withSchema } = overview;
  if (tools === 0) return null;
  return (
    <div className="ml-auto flex min-h-7 items-center gap-1 text-muted text-xs">
      <span className="mr-1">
        {withSchema} of {plural(tools, "tool")} {withSchema === 1 ? "has" : "have"} an output schema
        {allTools > tools && `; ${allTools - tools} more ${allTools - tools === 1 ? "returns" : "return"} no body`}
      </span>
      {GROUPS.filter(({ id }) => overview[id].length > 0).map(({ id, words, title }) => (
        <Button
          key={id}
          size="sm"
          title={title}
          aria-pressed={group === id}
          onClick={() => onGroup(group === id ? undefined : id)}
        >
          {overview[id].length} {words}
        </Button>
      ))}
    </div>
  );
}

export function ToolLinks({ sourceId, ids }: { sourceId: string; ids: string[] }) {
  if (ids.length === 0) return <EmptyState title="No tool matches" />;
  return (
    <VirtualList
      label="Tools"
      items={ids}
      keyOf={(id) => id}
      renderItem={(tool) => (
        <button
          type="button"
          className="block h-7 w-full cursor-pointer truncate px-3 text-left font-mono text-xs hover:bg-hover"
          onClick={() => navigate({ source: sourceId, tool })}
        >
          {tool}
        </button>
      )}
    />
  );
}
