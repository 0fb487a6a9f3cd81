import { clsx } from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./tone.ts";

const ICONS = {
  neutral: Info,
  accent: Info,
  info: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

type NoticeProps = { tone?: Tone; action?: ReactNode; className?: string; children: ReactNode };

/** A message that stays in place. A `danger` one is announced. */
export function Notice({ tone = "info", action, className, children }: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={clsx("flex shrink-0 items-start gap-2 rounded-md px-2.5 py-1.5 text-xs/5", TONES[tone], className)}
    >
      <Icon aria-hidden className="mt-0.75" />
      <div className="wrap-anywhere min-w-0 flex-1 whitespace-pre-line text-ink">{children}</div>
      {action && <div className="-my-0.5 flex shrink-0 gap-1">{action}</div>}
    </div>
  );
}
