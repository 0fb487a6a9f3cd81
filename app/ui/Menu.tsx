import { ChevronDown, Ellipsis, type LucideIcon } from "lucide-react";
import { useRef, useState } from "react";
import { Button, IconButton } from "./Button.tsx";
import { lazyPart } from "./lazyPart.tsx";

export type MenuItem =
  | "separator"
  | { label: string; onSelect: () => void; icon?: LucideIcon; checked?: boolean; disabled?: boolean; danger?: boolean };

const MenuPopup = lazyPart(async () => (await import("./MenuPopup.tsx")).MenuPopup);

type MenuProps = { label: string; items: readonly MenuItem[]; icon?: LucideIcon; showLabel?: boolean };

/** A button with a menu. The popup's code is fetched on first use. */
export function Menu({ label, items, icon, showLabel }: MenuProps) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const trigger = { ref: button, "aria-haspopup": true, "aria-expanded": open, onClick: () => setOpen(!open) };
  return (
    <span className="relative inline-flex shrink-0">
      {showLabel ? (
        <Button variant="ghost" size="sm" icon={icon} {...trigger}>
          {label}
          <ChevronDown aria-hidden className="size-3" />
        </Button>
      ) : (
        <IconButton icon={icon ?? Ellipsis} label={label} {...trigger} />
      )}

      {open && <MenuPopup label={label} items={items} button={button} onClose={() => setOpen(false)} />}
    </span>
  );
}
