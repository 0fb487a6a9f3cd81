import type { ReactNode } from "react";
import { own } from "../../core/json/value.ts";
import { withCommas } from "../../core/text/phrases.ts";
import { isMcpOrigin } from "../../core/wire/origin.ts";
import { useLiveServer } from "../../state/live/live.ts";
import { useRecordings } from "../../state/live/recording.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { useSource } from "../../state/sources/sources.ts";
import type { PanelId } from "../../state/view/layout.ts";
import { Badge } from "../../ui/Badge.tsx";
import { lazyPart } from "../../ui/lazyPart.tsx";
import { useReport } from "../list/EntryMarks.tsx";

const History = lazyPart(async () => (await import("../history/HistoryPanel.tsx")).HistoryPanel);
const Saved = lazyPart(async () => (await import("../project/SavedCallsPanel.tsx")).SavedCallsPanel);
const Traffic = lazyPart(async () => (await import("../traffic/TrafficPanel.tsx")).TrafficPanel);
const Resources = lazyPart(async () => (await import("../live/ResourcesPanel.tsx")).ResourcesPanel);
const Recording = lazyPart(async () => (await import("../live/RecordingPanel.tsx")).RecordingPanel);
const Problems = lazyPart(async () => (await import("../problems/ProblemsPanel.tsx")).ProblemsPanel);
const Portability = lazyPart(async () => (await import("../problems/PortabilityPanel.tsx")).PortabilityPanel);

type PanelEntry = { id: PanelId; label: string; content: ReactNode; badge?: ReactNode };

/** The tabs of the bottom panel that have something to say about this source. */
export function usePanels(sourceId: string | undefined): PanelEntry[] {
  const kind = useDocument(sourceId)?.outline.kind;
  const origin = useSource(sourceId)?.origin;
  const isRecording = useRecordings((recordings) => sourceId !== undefined && own(recordings, sourceId) !== undefined);
  // A URL is known as an MCP endpoint only once it has connected, and its traffic shows why it has not.
  const hasTraffic = useLiveServer(sourceId ?? "") !== undefined;
  const panels: PanelEntry[] = [
    { id: "history", label: "History", content: <History /> },
    { id: "saved", label: "Saved calls", content: <Saved /> },
  ];
  if (sourceId === undefined) return panels;

  const add = (id: PanelId, label: string, Content: typeof Problems, badge?: ReactNode) =>
    panels.push({ id, label, badge, content: <Content key={sourceId} sourceId={sourceId} /> });
  const isLive = origin !== undefined && isMcpOrigin(origin);
  if (isRecording) add("recording", "Recorded calls", Recording);
  if (isLive || hasTraffic || isRecording) add("traffic", "Traffic", Traffic);
  if (isLive) add("resources", "Resources and prompts", Resources);
  if (kind) add("problems", "Problems", Problems, <ProblemCount sourceId={sourceId} />);
  if (kind && kind !== "schema") add("portability", "Portability", Portability);
  return panels;
}

function ProblemCount({ sourceId }: { sourceId: string }) {
  const findings = useReport(sourceId)?.findings.filter(({ severity }) => severity !== "info") ?? [];
  if (findings.length === 0) return null;
  const tone = findings.some(({ severity }) => severity === "error") ? "danger" : "warning";
  return <Badge tone={tone}>{withCommas(findings.length)}</Badge>;
}
