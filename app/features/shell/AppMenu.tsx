import { FileInput, GitCompareArrows, Keyboard, Monitor, Moon, Sun, Trash2, Wrench } from "lucide-react";
import { openFit } from "../../state/fit/request.ts";
import { openCompare } from "../../state/view/compare.ts";
import { showDialog } from "../../state/view/layout.ts";
import { useSelection } from "../../state/view/selection.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Menu } from "../../ui/Menu.tsx";
import { setTheme, useTheme } from "./theme.ts";

const THEME_ITEMS = [
  { theme: "system", label: "System theme", icon: Monitor },
  { theme: "light", label: "Light theme", icon: Sun, Trash2 },
  { theme: "dark", label: "Dark theme", icon: Moon },
] as const;

export function AppMenu({ hasSources }: { hasSources: boolean }) {
  const chosen = useTheme();
  const sourceId = useSelection((selection) => selection.source);
  return (
    <>
      {hasSources && sourceId && (
        <IconButton icon={GitCompareArrows} label="Compare sources" onClick={() => openCompare({ sourceId })} />
      )}
      <Menu
        label="Menu"
        items={[
          ...(hasSources && sourceId
            ? [{ label: "Fit the schemas…", icon: Wrench, onSelect: () => openFit(sourceId) }]
            : []),
          { label: "Import MCP servers…", icon: FileInput, onSelect: () => showDialog("import") },
          { label: "Keyboard shortcuts", icon: Keyboard, onSelect: () => showDialog("shortcuts") },
          "separator",
          ...THEME_ITEMS.map(({ theme, ...item }) => ({
            ...item,
            checked: theme === chosen,
            onSelect: () => setTheme(theme),
          })),
          "separator",
          { label: "Clear stored work…", icon: Trash2, onSelect: () => showDialog("clear") },
        ]}
      />
    </>
  );
}
