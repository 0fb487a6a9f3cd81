import { Ban, CircleHelp, type LucideIcon } from "lucide-react";
import type { ToolOutcome } from "../../core/report/model.ts";
import { OUTCOMES } from "../../ui/Outcome.tsx";

type Look = { label: string; color: string; icon: LucideIcon; fill: string; meaning: string };

export const LOOKS: Record<ToolOutcome, Look> = {
  invalid: { ...OUTCOMES.invalid, fill: "bg-danger", meaning: "A reply broke its schema" },
  failed: { ...OUTCOMES.failed, fill: "border-2 border-danger bg-danger-soft", meaning: "A 5xx, a crash or no reply" },
  unreached: {
    label: "Unreached",
    color: "text-warning",
    icon: CircleHelp,
    fill: "border border-warning bg-warning-soft",
    meaning: "No call got a success",
  },
  unchecked: { ...OUTCOMES.unchecked, fill: "bg-line-strong", meaning: "It answered, and nothing could be checked" },
  valid: { ...OUTCOMES.valid, fill: "bg-success/60", meaning: "Every reply kept its schema" },
  skipped: {
    label: "Skipped",
    color: "text-faint",
    icon: Ban,
    fill: "border border-line-strong border-dashed",
    meaning: "It was not called",
  },
};
