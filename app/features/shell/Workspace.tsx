import { useSyncExternalStore } from "react";
import { useLayout } from "../../state/view/layout.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { Split } from "../../ui/Split.tsx";
import type { SourceOutline } from "../../workers/documents/open.ts";
import { ListPane } from "../list/ListPane.tsx";
import { Detail } from "./Detail.tsx";
import { ConnectionStatus } from "./parts.ts";
import { useBackgroundWork } from "./useBackgroundWork.ts";

const narrowWindow = matchMedia("(width < 980px)");

function onWidthChange(listener: () => void) {
  narrowWindow.addEventListener("change", listener);
  return () => narrowWindow.removeEventListener("change", listener);
}

/** The list of one source, beside what is chosen in it. */
export function Workspace({ sourceId, outline }: { sourceId: string; outline: SourceOutline }) {
  const narrow = useSyncExternalStore(onWidthChange, () => narrowWindow.matches);
  const listHidden = useLayout((layout) => layout.listHidden);
  useBackgroundWork(sourceId);
  const list = !listHidden && (
    <nav aria-label="Source contents" className="pane bg-canvas">
      <Boundary resetKey={sourceId}>
        <ListPane key={sourceId} sourceId={sourceId} outline={outline} />
        {outline.kind === "mcp" && <ConnectionStatus sourceId={sourceId} />}
      </Boundary>
    </nav>
  );
  return (
    <Split
      name={narrow ? "narrow-list" : "list"}
      label="Resize the list"
      size={narrow ? "200px" : "272px"}
      least={{ side: 150, main: narrow ? 200 : 630 }}
      side={list}
    >
      <Detail sourceId={sourceId} outline={outline} narrow={narrow} />
    </Split>
  );
}
