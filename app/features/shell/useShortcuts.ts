import { useEffect } from "react";
import { flushSync } from "react-dom";
import { showDialog, showPanel, toggleList, useLayout } from "../../state/view/layout.ts";
import { FILTER_ID } from "../list/ListPane.tsx";

function focusFilter(): void {
  flushSync(() => useLayout.setState({ listHidden: false }));
  document.getElementById(FILTER_ID)?.focus();
}

/** A shortcut without `Mod` is a plain character, so it does nothing while the user types. */
export const SHORTCUTS = [
  { keys: "Mod+K", does: "Search all open sources", run: () => showDialog("search") },
  { keys: "/", does: "Filter the list", run: focusFilter },
  { keys: "Mod+B", does: "Show or hide the list", run: toggleList },
  {
    keys: "Mod+J",
    does: "Show or hide the bottom panel",
    run: () => showPanel(useLayout.getState().panel ? undefined : "history"),
  },
  { keys: "?", does: "Show the shortcuts", run: () => showDialog("shortcuts") },
];

function onKeyDown(event: KeyboardEvent): void {
  const withMod = event.ctrlKey || event.metaKey;
  if (event.altKey || (withMod && event.shiftKey) || !event.key || document.querySelector("dialog:modal")) return;
  const typing = (event.target as Element).closest("input, textarea, select, [role=textbox], [role=menu]");
  if (typing && !withMod) return;
  const pressed = withMod ? `Mod+${event.key.toUpperCase()}` : event.key;
  const shortcut = SHORTCUTS.find(({ keys }) => keys === pressed);
  if (!shortcut) return;
  event.preventDefault();
  event.stopPropagation();
  shortcut.run();
}

export function useShortcuts(): void {
  useEffect(() => {
    // In the capture phase, or Monaco would take Ctrl+K for the start of a chord.
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, []);
}
