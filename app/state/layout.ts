import { create } from "zustand";
import { preferences } from "./layout-preferences.ts";

export type PanelId = "history" | "saved" | "traffic" | "problems" | "portability" | "resources" | "recording";
export type DialogId = "add-source" | "search" | "compare" | "import" | "shortcuts" | "clear";

export const THEMES = ["system", "light", "dark"] as const;

type Layout = {
  /** The open tab of the bottom panel. */
  panel?: PanelId;
  dialog?: DialogId;
  /** Which of the two main panes a narrow window shows. */
  pane: "schema" | "playground";
  listHidden: boolean;
  theme: (typeof THEMES)[number];
};

export const useLayout = create<Layout>(() => ({
  pane: "schema",
  listHidden: false,
  theme: THEMES.find((theme) => theme === preferences.getItem("theme")) ?? "system",
}));

export const showPanel = (panel: PanelId | undefined): void => useLayout.setState({ panel });
export const showDialog = (dialog: DialogId | undefined): void => useLayout.setState({ dialog });
export const showPane = (pane: Layout["pane"]): void => useLayout.setState({ pane });
export const toggleList = (): void => useLayout.setState(({ listHidden }) => ({ listHidden: !listHidden }));

export function setTheme(theme: Layout["theme"]): void {
  useLayout.setState({ theme });
  preferences.setItem("theme", theme);
  document.documentElement.dataset.theme = theme;
}

document.documentElement.dataset.theme = useLayout.getState().theme;
