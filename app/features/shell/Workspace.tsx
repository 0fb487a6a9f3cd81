import { useSyncExternalStore } from "react";
import { Panel } from "react-resizable-panels";
import { useLayout } from "../../state/layout.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import type { Outline } from "../../workers/documents/open.ts";
import { ListPane } from "../list/ListPane.tsx";
import { Detail } from "./Detail.tsx";
import { useBackgroundWork } from "./useBackgroundWork.ts";
import { Divider, Split } from "./Split.tsx";

const narrowWindow = matchMedia("(width < 980px)");

function onWidthChange(listener: () => void) {
  narrowWindow.addEventListener("change", listener);
  return () => narrowWindow.removeEventListener("change", listener);
}

/** The list of one source, beside what is chosen in it. */
export function Workspace({ sourceId, outline }: { sourceId: string; outline: Outline }) {
  const narrow = useSyncExternalStore(onWidthChange, () => narrowWindow.matches);
  const listHidden = useLayout((layout) => layout.listHidden);
  useBackgroundWork(sourceId);
  const list = narrow ? "narrow-list" : "list";
  return (
    <Split name="workspace" panels={listHidden ? ["detail"] : [list, "detail"]}>
      {!listHidden && (
        <>
          <Panel
            id={list}
            defaultSize={narrow ? 200 : 272}
            minSize={160}
            maxSize="50%"
            groupResizeBehavior="preserve-pixel-size"
          >
            <nav aria-label="Source contents" className="pane bg-canvas">
              <Boundary resetKey={sourceId}>
                <ListPane key={sourceId} sourceId={sourceId} outline={outline} />
              </Boundary>
            </nav>
          </Panel>
          <Divider label="Resize the list" />
        </>
      )}
      <Panel id="detail">
        <Detail sourceId={sourceId} outline={outline} narrow={narrow} />
      </Panel>
    </Split>
  );
}
