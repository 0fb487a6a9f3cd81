import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const VARIANTS = {
  primary: "bg-primary text-white outline-offset-1 enabled:hover:brightness-110",
  secondary: "border border-line-strong bg-raised text-ink enabled:hover:bg-hover",
  ghost: "text-muted enabled:hover:bg-hover enabled:hover:text-ink",
  danger: "border border-line-strong bg-raised text-danger enabled:hover:bg-danger-soft",
};

const BASE =
  "inline-flex shrink-0 items-center justify-center whitespace-nowrap rounded-md font-medium enabled:cursor-pointer disabled:opacity-50 aria-pressed:bg-accent-soft aria-pressed:text-accent";

export type ButtonProps = ComponentProps<"button"> & {
  variant?: keyof typeof VARIANTS;
  size?: "sm" | "md";
  icon?: LucideIcon;
};

export function Button({ variant = "secondary", size = "md", icon: Icon, className, children, ...rest }: ButtonProps) {
  const sizing = size === "sm" ? "h-6 gap-1 px-2 text-xs" : "h-7 gap-1.5 px-2.5 text-sm";
  return (
    <button type="button" className={clsx(BASE, VARIANTS[variant], sizing, className)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

type IconButtonProps = Omit<ComponentProps<"button">, "children"> & { icon: LucideIcon; label: string };

/** `label` is both its accessible name and its tooltip. */
export function IconButton({ icon: Icon, label, className, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, VARIANTS.ghost, "size-6", className)}
      {...rest}
    >
      <Icon aria-hidden />
    </button>
  );
}
