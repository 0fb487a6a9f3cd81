import { clsx } from "clsx";
import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleX,
  Info,
  type LucideIcon,
  TriangleAlert,
  Unplug,
} from "lucide-react";
import type { Severity } from "../core/model.ts";
import type { Outcome } from "../core/verdict/model.ts";
import { Badge } from "./Badge.tsx";
import type { Tone } from "./tone.ts";

/** How each verdict looks, everywhere in the page. */
export const OUTCOMES: Record<Outcome, { label: string; tone: Tone; color: string; icon: LucideIcon }> = {
  valid: { label: "Valid", tone: "success", color: "text-success", icon: CircleCheck },
  invalid: { label: "Invalid", tone: "danger", color: "text-danger", icon: CircleX },
  unchecked: { label: "Unchecked", tone: "neutral", color: "text-muted", icon: CircleDashed },
  "tool-error": { label: "Tool error", tone: "warning", color: "text-warning", icon: TriangleAlert },
  failed: { label: "Failed", tone: "danger", color: "text-danger", icon: Unplug },
};

export function OutcomeBadge({ outcome }: { outcome: Outcome }) {
  const { label, tone, icon: Icon } = OUTCOMES[outcome];
  return (
    <Badge tone={tone}>
      <Icon aria-hidden className="size-3" />
      {label}
    </Badge>
  );
}

const SEVERITIES: Record<Severity, { color: string; icon: LucideIcon }> = {
  error: { color: "text-danger", icon: CircleAlert },
  warning: { color: "text-warning", icon: TriangleAlert },
  info: { color: "text-info", icon: Info },
};

export function SeverityIcon({ severity, className }: { severity: Severity; className?: string }) {
  const { color, icon: Icon } = SEVERITIES[severity];
  return <Icon role="img" aria-label={severity} className={clsx(color, className)} />;
}
