import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

type EmptyStateProps = { icon?: LucideIcon; title: string; action?: ReactNode; children?: ReactNode };

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps) {
  return (
    <div className="flex min-h-0 flex-1 overflow-auto p-4">
      <div className="wrap-anywhere m-auto flex max-w-sm flex-col items-center gap-1 text-center">
        {Icon && <Icon aria-hidden className="mb-1 size-5 text-faint" />}
        <p className="font-medium">{title}</p>
        {children && <div className="text-muted text-xs/4.5">{children}</div>}
        {action && <div className="mt-2 flex flex-wrap justify-center gap-2">{action}</div>}
      </div>
    </div>
  );
}
