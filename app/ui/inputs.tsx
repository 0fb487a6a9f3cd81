import { clsx } from "clsx";
import { Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

type Mono = { mono?: boolean };

export function Input({ mono, className, ...rest }: ComponentProps<"input"> & Mono) {
  return (
    <input
      spellCheck={false}
      autoComplete="off"
      className={clsx("control h-7", mono && "font-mono text-xs", className)}
      {...rest}
    />
  );
}

export function Textarea({ mono, className, ...rest }: ComponentProps<"textarea"> & Mono) {
  return (
    <textarea spellCheck={false} className={clsx("control py-1", mono && "font-mono text-xs", className)} {...rest} />
  );
}

/** Takes `<option>` children. */
export function Select({ className, ...rest }: ComponentProps<"select">) {
  return <select className={clsx("control h-7 truncate px-1", className)} {...rest} />;
}

export function Checkbox({ label, className, ...rest }: ComponentProps<"input"> & { label: ReactNode }) {
  return (
    <label className={clsx("inline-flex min-h-6 cursor-pointer items-center gap-1.5", className)}>
      <input type="checkbox" className="size-3.5 shrink-0 accent-primary outline-offset-1" {...rest} />
      {label}
    </label>
  );
}

export function SearchInput({ label, className, ...rest }: ComponentProps<"input"> & { label: string }) {
  return (
    <div className={clsx("relative flex min-w-0 items-center", className)}>
      <Search aria-hidden className="pointer-events-none absolute left-2 text-faint" />
      <Input type="search" aria-label={label} placeholder={label} className="w-full border-line pl-7" {...rest} />
    </div>
  );
}

type FieldProps = { label: ReactNode; hint?: ReactNode; error?: ReactNode; className?: string; children: ReactNode };

/** A label above the one control that it wraps. */
export function Field({ label, hint, error, className, children }: FieldProps) {
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1", className)}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control arrives as children */}
      <label className="flex flex-col gap-1">
        <span className="font-medium text-muted text-xs">{label}</span>
        {children}
      </label>
      {hint && <p className="text-faint text-xs">{hint}</p>}
      {error && (
        <p role="alert" className="text-danger text-xs">
          {error}
        </p>
      )}
    </div>
  );
}
