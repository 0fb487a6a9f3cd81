import { ChevronDown } from "lucide-react";
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import { type PanelId, showPanel, useLayout } from "../../state/view/layout.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { IconButton } from "../../ui/Button.tsx";
import { Split } from "../../ui/Split.tsx";
import { Status } from "./Status.tsx";
import { usePanels } from "./usePanels.tsx";

/** Puts the panel under `children`. Its tabs stay at the foot of the window, open or closed. */
export function BottomPanel({ sourceId, children }: { sourceId?: string; children: ReactNode }) {
  const panels = usePanels(sourceId);
  const wanted = useLayout((layout) => layout.panel);
  const open = panels.find(({ id }) => id === wanted);
  const panel = open && (
    <Tabs.Content value={open.id} tabIndex={-1} className="pane outline-none">
      <Boundary resetKey={open.id}>{open.content}</Boundary>
    </Tabs.Content>
  );
  return (
    <Tabs.Root
      value={open?.id ?? ""}
      onValueChange={(id) => showPanel(id as PanelId)}
      activationMode="manual"
      className="pane"
    >
      <Split
        name="panel"
        label="Resize the bottom panel"
        stacked
        size="34%"
        least={{ side: 100, main: 160 }}
        sideLast
        side={panel}
      >
        {children}
      </Split>
      <div className="flex h-8 shrink-0 items-center gap-2 border-t bg-canvas pr-3 pl-1 text-xs">
        <Tabs.List aria-label="Panels" className="flex h-full min-w-0 overflow-x-auto [scrollbar-width:none]">
          {panels.map(({ id, label, badge }) => (
            <Tabs.Trigger key={id} value={id} className="tab after:top-0">
              {label}
              {badge}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {open && <IconButton icon={ChevronDown} label="Hide the panel" onClick={() => showPanel(undefined)} />}
        <Status sourceId={sourceId} />
      </div>
    </Tabs.Root>
  );
}
