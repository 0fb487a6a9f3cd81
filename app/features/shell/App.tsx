import { useDeferredValue, useEffect } from "react";
import { useDocument } from "../../state/sources/documents.ts";
import { type OpenSource, useSources } from "../../state/sources/sources.ts";
import { useSelection } from "../../state/view/selection.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { LivePrompts } from "../live/LivePrompts.tsx";
import { ProxyNotice } from "../start/ProxyNotice.tsx";
import { SourceNotice } from "../start/SourceNotice.tsx";
import { SourceStatus } from "../start/SourceStatus.tsx";
import { StartScreen } from "../start/StartScreen.tsx";
import { BottomPanel } from "./BottomPanel.tsx";
import { Dialogs } from "./Dialogs.tsx";
import { Header } from "./Header.tsx";
import { Toasts } from "./Toasts.tsx";
import { useShortcuts } from "./useShortcuts.ts";
import { useShownSource } from "./useShownSource.ts";
import { Workspace } from "./Workspace.tsx";

export function App() {
  const { sources, restored } = useSources();
  const source = useShownSource();
  useShortcuts();

  return (
    <div className="flex h-dvh flex-col">
      <Title source={source} />
      <Header hasSources={sources.length > 0} />
      <main className="flex min-h-0 flex-1 flex-col">
        <ProxyNotice />
        <BottomPanel sourceId={source?.id}>
          <Boundary resetKey={source?.id}>
            {source ? <SourceView sourceId={source.id} /> : restored && sources.length === 0 && <StartScreen />}
          </Boundary>
        </BottomPanel>
      </main>
      <Dialogs />
      <Boundary>
        <LivePrompts />
      </Boundary>
      <Toasts />
    </div>
  );
}

function SourceView({ sourceId }: { sourceId: string }) {
  const outline = useDocument(sourceId)?.outline;
  // React renders a deferred change in slices, apart from the task that receives a large outline.
  const ready = useDeferredValue(outline !== undefined);
  if (!outline || !ready) return <SourceStatus sourceId={sourceId} />;
  return (
    <>
      <SourceNotice sourceId={sourceId} />
      <Workspace sourceId={sourceId} outline={outline} />
    </>
  );
}

/** The browser's history lists each step by this. */
function Title({ source }: { source?: OpenSource }) {
  const item = useSelection(({ tool, schema }) => tool ?? schema);
  const title = [source && item, source?.name, "Outshape"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
  return null;
}
