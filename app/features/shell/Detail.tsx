import { SearchX } from "lucide-react";
import { useDeferredValue, useMemo } from "react";
import { quote } from "../../core/text/phrases.ts";
import { showPane, useLayout } from "../../state/view/layout.ts";
import { navigate, useSelection } from "../../state/view/selection.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { Button } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import { Split } from "../../ui/Split.tsx";
import type { SourceOutline } from "../../workers/documents/open.ts";
import { TOOL_NOUNS } from "../list/entries.ts";
import { Overview } from "./Overview.tsx";
import { Playground, ReplyPane, SchemaPane } from "./parts.ts";

type DetailProps = { sourceId: string; outline: SourceOutline; narrow: boolean };

const PANES = [
  { id: "schema", label: "Schema" },
  { id: "playground", label: "Playground" },
] as const;
const SIDES = { schema: "side", playground: "main" } as const;

/**
 * The chosen tool or schema: what it promises, beside what it returns. A narrow window shows one at a time, at first
 * the one that had the focus, so that resizing or zooming loses neither the place nor an open dialog.
 */
export function Detail({ sourceId, outline, narrow }: DetailProps) {
  const tool = useSelection((selection) => selection.tool);
  const schema = useSelection((selection) => selection.schema);
  const pane = useLayout((layout) => layout.pane);
  const target = useMemo(() => ({ name: schema ?? "" }), [schema]);
  const name = tool ?? schema;
  const key = `${sourceId} ${name}`;
  // The schema is drawn, and asks the worker for its rows, before the playground starts.
  const schemaDrawn = useDeferredValue(key) === key;

  if (name === undefined) return <Overview sourceId={sourceId} outline={outline} />;
  if (tool === undefined ? !outline.schemas.includes(name) : !outline.tools.some(({ id }) => id === tool)) {
    return <Missing noun={tool === undefined ? "schema" : TOOL_NOUNS[outline.kind]} name={name} />;
  }

  const promise = (
    <section aria-label="Schema" className="pane" onFocus={() => showPane("schema")}>
      <Boundary resetKey={key}>
        <SchemaPane />
      </Boundary>
    </section>
  );
  const playground = (
    <section aria-label="Playground" className="pane" onFocus={() => showPane("playground")}>
      <Boundary resetKey={key}>
        {!schemaDrawn ? null : tool === undefined ? (
          <ReplyPane key={key} sourceId={sourceId} target={target} />
        ) : (
          <Playground key={key} sourceId={sourceId} toolId={tool} />
        )}
      </Boundary>
    </section>
  );

  return (
    <div className="pane">
      {narrow && (
        <div className="toolbar bg-canvas">
          <Segmented label="Pane" options={PANES} value={pane} onChange={showPane} />
          {pane === "playground" && <span className="truncate pl-1 font-medium">{name}</span>}
        </div>
      )}
      <Split
        name="detail"
        label="Resize the schema"
        size="52%"
        least={{ side: 280, main: 340 }}
        side={promise}
        only={narrow ? SIDES[pane] : undefined}
      >
        {playground}
      </Split>
    </div>
  );
}

/** The address may be an old link, or the source may have changed. The selection stays, in case it comes back. */
function Missing({ noun, name }: { noun: string; name: string }) {
  return (
    <div className="pane">
      <EmptyState
        icon={SearchX}
        title={`This source has no ${noun} ${quote(name)}`}
        action={<Button onClick={() => navigate({})}>Show the overview</Button>}
      >
        It may have been renamed or removed.
      </EmptyState>
    </div>
  );
}
