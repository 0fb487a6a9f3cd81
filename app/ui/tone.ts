import type { Severity } from "../core/model.ts";

export type Tone = "neutral" | "accent" | "success" | "warning" | "danger" | "info";

export const TONES: Record<Tone, string> = {
  neutral: "bg-hover text-muted",
  accent: "bg-accent-soft text-accent",
  success: "bg-success-soft text-success",
  warning: "bg-warning-soft text-warning",
  danger: "bg-danger-soft text-danger",
  info: "bg-info-soft text-info",
};

export const SEVERITY_TONES: Record<Severity, Tone> = { error: "danger", warning: "warning", info: "info" };
