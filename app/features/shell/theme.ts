import { create } from "zustand";
import { preferences } from "../../ui/preferences.ts";

const THEMES = ["system", "light", "dark"] as const;
type Theme = (typeof THEMES)[number];

export const useTheme = create<Theme>(() => THEMES.find((theme) => theme === preferences.getItem("theme")) ?? "system");

export function setTheme(theme: Theme): void {
  useTheme.setState(theme, true);
  preferences.setItem("theme", theme);
  document.documentElement.dataset.theme = theme;
}

document.documentElement.dataset.theme = useTheme.getState();
