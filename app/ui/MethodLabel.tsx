import { clsx } from "clsx";

const COLORS = new Map([
  ["GET", "text-info"],
  ["POST", "text-success"],
  ["PUT", "text-warning"],
  ["PATCH", "text-warning"],
  ["DELETE", "text-danger"],
]);

export function MethodLabel({ method, className }: { method: string; className?: string }) {
  return (
    <span className={clsx("shrink-0 font-mono font-semibold text-2xs", COLORS.get(method) ?? "text-muted", className)}>
      {method}
    </span>
  );
}
