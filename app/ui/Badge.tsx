import { clsx } from "clsx";
import type { ComponentProps } from "react";
import { TONES, type Tone } from "./tone.ts";

export function Badge({ tone = "neutral", className, ...rest }: ComponentProps<"span"> & { tone?: Tone }) {
  return (
    <span
      className={clsx(
        "inline-flex h-4.5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium font-sans text-2xs",
        TONES[tone],
        className,
      )}
      {...rest}
    />
  );
}
