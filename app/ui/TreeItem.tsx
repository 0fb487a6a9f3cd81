import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import type { ComponentProps } from "react";
import type { TreeRow } from "./useTreeRows.ts";

export const ROW_HEIGHT = 24;
const INDENT = 14;
/** Deeper rows are indented no further, or their text would leave the pane. */
const DEEPEST_INDENT = 20;

type TreeItemProps = ComponentProps<"div"> & {
  row: TreeRow;
  index: number;
  selected: boolean;
  /** Where the keyboard is. */
  active: boolean;
  /** Classes for a row that is not selected. */
  tint?: string | false;
};

export function TreeItem({ row, index, selected, active, tint, children, ...rest }: TreeItemProps) {
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus, and names its active row
    <div
      role="treeitem"
      aria-level={row.depth + 1}
      aria-expanded={row.expanded}
      aria-selected={selected}
      className={clsx(
        "group/row absolute inset-x-0 flex cursor-default items-center gap-1.5 overflow-hidden whitespace-nowrap pr-2",
        selected ? "bg-selected" : tint || "hover:bg-hover",
        active && "outline-accent -outline-offset-1 group-focus-visible/tree:outline",
      )}
      style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
      {...rest}
    >
      <Indent depth={row.depth} expanded={row.expanded} />
      {children}
    </div>
  );
}

function Indent({ depth, expanded }: Pick<TreeRow, "depth" | "expanded">) {
  return (
    <span data-arrow={expanded === undefined ? undefined : ""} className="-mr-1 ml-2 flex h-full shrink-0 items-center">
      <span className="indent-guides h-full" style={{ width: Math.min(depth, DEEPEST_INDENT) * INDENT }} />
      {expanded === undefined ? (
        <span className="w-3.5" />
      ) : (
        <ChevronRight aria-hidden className={clsx("cursor-pointer text-faint", expanded && "rotate-90")} />
      )}
    </span>
  );
}
