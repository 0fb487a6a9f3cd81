import { create } from "zustand";

export type PanelId = "history" | "saved" | "traffic" | "problems" | "portability" | "resources" | "recording";
export type DialogId = "add-source" | "search" | "compare" | "fit" | "import" | "shortcuts" | "clear";

type Layout = {
  /** The open tab of the bottom panel. */
  panel?: PanelId;
  dialog?: DialogId;
  /** Which of the two main panes a narrow window shows. */
  pane: "schema" | "playground";
  listHidden: boolean;
};

export const useLayout = create<Layout>(() => ({
  pane: "schema",
  listHidden: false,
}));

export const showPanel = (panel: PanelId | undefined): void => useLayout.setState({ panel });
export const showDialog = (dialog: DialogId | undefined): void => useLayout.setState({ dialog });
export const showPane = (pane: Layout["pane"]): void => useLayout.setState({ pane });
export const toggleList = (): void => useLayout.setState(({ listHidden }) => ({ listHidden: !listHidden }));
