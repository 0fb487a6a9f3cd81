import { Ban, CircleHelp, CircleX, type LucideIcon, PencilLine } from "lucide-react";
import type { Effect } from "../../core/lint/portability/clients.ts";

export const EFFECT_LOOKS: Record<Effect | "reported", { icon: LucideIcon; color: string; label: string }> = {
  "blocks-all": { icon: Ban, color: "text-danger", label: "Fails the whole list or request" },
  refuses: { icon: CircleX, color: "text-danger", label: "Refuses the tool" },
  changes: { icon: PencilLine, color: "text-warning", label: "Changes the tool" },
  reported: { icon: CircleHelp, color: "text-muted", label: "Reported by users" },
};
