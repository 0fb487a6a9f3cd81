import type { ReactNode } from "react";
import { useDocument } from "../../state/documents.ts";
import type { PanelId } from "../../state/layout.ts";
import { Badge } from "../../ui/Badge.tsx";
import { lazyPart } from "../../ui/lazyPart.tsx";
import { useReport } from "../list/EntryMarks.tsx";

const History = lazyPart(async () => (await import("../history/HistoryPanel.tsx")).HistoryPanel);
const Saved = lazyPart(async () => (await import("../project/SavedCallsPanel.tsx")).SavedCallsPanel);
const Problems = lazyPart(async () => (await import("../problems/ProblemsPanel.tsx")).ProblemsPanel);
const Portability = lazyPart(async () => (await import("../problems/PortabilityPanel.tsx")).PortabilityPanel);

type PanelEntry = { id: PanelId; label: string; content: ReactNode; badge?: ReactNode };

/** The tabs of the bottom panel that have something to say about this source. */
export function usePanels(sourceId: string | undefined): PanelEntry[] {
  const kind = useDocument(sourceId)?.outline.kind;
  const panels: PanelEntry[] = [
    { id: "history", label: "History", content: <History /> },
    { id: "saved", label: "Saved calls", content: <Saved /> },
  ];
  if (sourceId === undefined) return panels;

  const add = (id: PanelId, label: string, Content: typeof Problems, badge?: ReactNode) =>
    panels.push({ id, label, badge, content: <Content key={sourceId} sourceId={sourceId} /> });
  if (kind) add("problems", "Problems", Problems, <ProblemCount sourceId={sourceId} />);
  if (kind === "mcp") add("portability", "Portability", Portability);
  return panels;
}

function ProblemCount({ sourceId }: { sourceId: string }) {
  const findings = useReport(sourceId)?.findings.filter(({ severity }) => severity !== "info") ?? [];
  if (findings.length === 0) return null;
  const tone = findings.some(({ severity }) => severity === "error") ? "danger" : "warning";
  return <Badge tone={tone}>{findings.length.toLocaleString("en")}</Badge>;
}
