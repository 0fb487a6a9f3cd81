import type { ReactNode } from "react";
import { Group, Separator, useDefaultLayout } from "react-resizable-panels";
import { preferences } from "../../ui/preferences.ts";

type SplitProps = {
  /** The sizes are remembered under this name, for each set of `panels`. */
  name: string;
  panels: string[];
  orientation?: "horizontal" | "vertical";
  children: ReactNode;
};

export function Split({ name, panels, orientation, children }: SplitProps) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: name,
    panelIds: panels,
    storage: preferences,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group
      orientation={orientation}
      defaultLayout={defaultLayout}
      onLayoutChanged={onLayoutChanged}
      className="min-h-0 flex-1"
    >
      {children}
    </Group>
  );
}

export function Divider({ label }: { label: string }) {
  return (
    <Separator
      aria-label={label}
      className="min-h-px min-w-px bg-line outline-offset-0 focus-visible:z-10 focus-visible:outline-1 data-[separator=active]:bg-accent data-[separator=hover]:bg-accent"
    />
  );
}
