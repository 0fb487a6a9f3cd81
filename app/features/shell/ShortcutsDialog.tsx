import { Dialog } from "../../ui/Dialog.tsx";
import { keysLabel } from "../../ui/Kbd.tsx";
import { SHORTCUTS } from "./useShortcuts.ts";

const ROWS = [
  ...SHORTCUTS,
  { keys: "Mod+Enter", does: "Run the tool" },
  { keys: "↑ ↓ Home End", does: "Move in a list or a tree" },
  { keys: "→ ←", does: "Expand or collapse a row" },
  { keys: "Ctrl+Space", does: "Suggest, in an editor" },
];

export function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" size="sm" onClose={onClose}>
      <dl className="space-y-2">
        {ROWS.map(({ keys, does }) => (
          <div key={keys} className="flex justify-between gap-4">
            <dt>{does}</dt>
            <dd className="rounded bg-hover px-1.5 text-muted text-xs/5">{keysLabel(keys)}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
