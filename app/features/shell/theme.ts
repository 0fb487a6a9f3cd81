import { create } from "zustand";
import { preferences } from "../../ui/preferences.ts";

const THEMES = ["system", "light", "dark"] as const;
type Theme = (typeof THEMES)[number];

export const useTheme = create<Theme>(() => "system");

/** Without a theme, shows the one that was last chosen. */
export function applyTheme(theme = THEMES.find((each) => each === preferences.getItem("theme")) ?? "system"): void {
  useTheme.setState(theme, true);
  document.documentElement.dataset.theme = theme;
}

export function setTheme(theme: Theme): void {
  applyTheme(theme);
  preferences.setItem("theme", theme);
}
