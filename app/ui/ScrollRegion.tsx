import type { ComponentProps } from "react";

/** A named region that the keyboard can reach and scroll, even when it holds no control. `className` sets the overflow. */
export function ScrollRegion({ label, ...rest }: ComponentProps<"section"> & { label: string }) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
  return <section aria-label={label} tabIndex={0} {...rest} />;
}
