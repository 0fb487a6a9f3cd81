import { clsx } from "clsx";
import { Check } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { RefObject } from "react";
import type { MenuItem } from "./Menu.tsx";

type MenuPopupProps = {
  label: string;
  items: readonly MenuItem[];
  button: RefObject<HTMLButtonElement | null>;
  onClose: () => void;
};

export function MenuPopup({ label, items, button, onClose }: MenuPopupProps) {
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger asChild>
        <span aria-hidden className="pointer-events-none absolute inset-0" />
      </DropdownMenu.Trigger>
      {/* Whatever stands outside a modal dialog is inert. */}
      <DropdownMenu.Portal container={button.current?.closest("dialog, main, header")}>
        <DropdownMenu.Content
          aria-label={label}
          aria-labelledby={undefined}
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onInteractOutside={(event) => button.current?.contains(event.target as Node) && event.preventDefault()}
          onEscapeKeyDown={() => button.current?.focus()}
          className="z-50 max-h-(--radix-popper-available-height) min-w-44 max-w-96 overflow-auto rounded-lg border border-line-strong bg-raised p-1 shadow-lg outline-none"
        >
          {items.map((item, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: separators have no other identity
            <Entry key={index} item={item} beforeSelect={() => button.current?.focus()} />
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Entry({ item, beforeSelect }: { item: MenuItem; beforeSelect: () => void }) {
  if (item === "separator") return <DropdownMenu.Separator className="my-1 h-px bg-line" />;
  const { label, icon: Icon, checked, disabled, danger, onSelect } = item;
  return (
    <DropdownMenu.Item
      disabled={disabled}
      {...(checked !== undefined && { role: "menuitemcheckbox", "aria-checked": checked })}
      onSelect={() => {
        beforeSelect();
        onSelect();
      }}
      className={clsx(
        "flex h-7 cursor-pointer items-center gap-2 rounded px-2 outline-none data-highlighted:bg-selected data-disabled:opacity-50",
        danger && "text-danger",
      )}
    >
      {Icon && <Icon aria-hidden className={clsx(!danger && "text-muted")} />}
      <span className="flex-1 truncate">{label}</span>
      {checked && <Check aria-hidden className="text-accent" />}
    </DropdownMenu.Item>
  );
}
