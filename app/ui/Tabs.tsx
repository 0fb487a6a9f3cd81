import { clsx } from "clsx";
import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Boundary } from "./Boundary.tsx";

type TabsProps<Id extends string> = {
  label: string;
  tabs: readonly { id: Id; label: ReactNode; badge?: ReactNode }[];
  value: Id;
  onChange: (id: Id) => void;
  /** Controls at the right end of the strip. */
  actions?: ReactNode;
  className?: string;
  /** The chosen tab's content, which may be lazy. It is laid out as a column that takes the remaining height. */
  children: ReactNode;
};

export function Tabs<Id extends string>({ label, tabs, value, onChange, actions, className, children }: TabsProps<Id>) {
  return (
    <Radix.Root
      value={value}
      onValueChange={(id) => onChange(id as Id)}
      className={clsx("flex min-h-0 min-w-0 flex-1 flex-col", className)}
    >
      <div className="toolbar pl-1">
        <Radix.List aria-label={label} className="flex h-9 min-w-0 overflow-x-auto [scrollbar-width:none]">
          {tabs.map((tab) => (
            <Radix.Trigger key={tab.id} value={tab.id} className="tab">
              {tab.label}
              {tab.badge}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {actions && <div className="ml-auto flex shrink-0 items-center gap-1">{actions}</div>}
      </div>
      <Radix.Content value={value} tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
        <Boundary resetKey={value}>{children}</Boundary>
      </Radix.Content>
    </Radix.Root>
  );
}
